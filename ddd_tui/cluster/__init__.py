"""The transport between one lobby and its front ends, through a message broker.

A broker keeps messages in order, but loses some when a connection breaks. So each front end has a
`Channel` to the lobby, which notices a gap. Then the front end opens another, and resumes on that.
"""
