"""Taking a seat at a table, from whichever screen."""

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.protocols import Saved
from ddd_tui.config.game import GameConfig
from ddd_tui.text.lineup import missing_expert
from ddd_tui.ui.base import PlayerApp


async def sit_down(app: PlayerApp, game: GameConfig | Saved) -> bool:
    """Open the game screen. If the lobby refuses, the reason waits in `app.problems`."""
    try:
        link = await (
            app.lobby.open(game) if isinstance(game, GameConfig) else app.lobby.resume(game)
        )
    except ProblemError as error:
        app.problems.append(error.problem)
        return False
    app.problems += missing_expert(game)
    app.push_screen(app.game_screen(link))
    return True


def start_over(app: PlayerApp, game: Saved) -> None:
    """Sit down with only the menu behind the game, whichever screens were open."""

    async def clear_and_sit() -> None:
        with app.batch_update():  # so that the screens in between are not seen
            for _ in app.screen_stack[1:]:
                app.pop_screen()
            await sit_down(app, game)

    app.run_worker(clear_and_sit(), group="start over", exclusive=True)
