"""The transport between one lobby and its front ends, through a message broker.

A broker may delay, lose and repeat messages. So each front end has a `Channel` to the lobby, which
delivers lines once and in order. A channel lasts as long as both ends hear each other. When it is
lost, the front end opens another, and resumes its sessions on that.
"""
