"""The one screen that shows a game, and the policy that suits it to each way of playing."""
