"""The whole screen: a title bar, the table or a page, what WOPR says, the prompt and buttons."""

from rich.cells import cell_len

from wopr.console.scene import Page
from wopr.tui.board import FEWEST_ROWS, draw_board
from wopr.tui.canvas import Box, Canvas, Target, clipped, wrapped
from wopr.tui.reading import draw_menu, draw_page, draw_talk, inked
from wopr.tui.screen_state import Desk

LEAST_WIDTH, LEAST_HEIGHT = 80, 24
_MOST_WIDTH = 140
_NOTICE_ROWS = 2  # kept free, so that a short message moves nothing
_ROOMY_NOTICE_ROWS = 6
_BAR = 20
_UNSAVED = " NOT SAVING "


def is_too_small(width: int, height: int) -> bool:
    return width < LEAST_WIDTH or height < LEAST_HEIGHT


def draw(desk: Desk, width: int, height: int) -> Canvas:
    canvas = Canvas(width, height, desk.session.ascii_only)
    if is_too_small(width, height):
        _draw_too_small(canvas)
    elif not desk.session.is_over:
        inner = min(width - 2, _MOST_WIDTH)
        box = Box((width - inner) // 2, 1, inner, height - 3)
        _draw_title(canvas, box, desk)
        _draw_stage(canvas, box, desk)
        _draw_prompt(canvas, box, desk)
        _draw_buttons(canvas, box, desk)
    return canvas


def _draw_too_small(canvas: Canvas) -> None:
    message = (
        f"THE WINDOW IS TOO SMALL: {canvas.width}x{canvas.height}. "
        f"MAKE IT {LEAST_WIDTH}x{LEAST_HEIGHT}, OR USE --plain."
    )
    lines = wrapped(message, max(2, canvas.width))
    for y, line in enumerate(lines, max(0, canvas.height - len(lines)) // 2):
        canvas.centre(Box(0, y, canvas.width, 1), line, "alert")


def _draw_title(canvas: Canvas, box: Box, desk: Desk) -> None:
    canvas.write(0, 0, " " * canvas.width, "text band")
    x = canvas.write(box.x, 0, " WOPR ", "text picked") + 2
    title = desk.panel.title.replace("   ", " · ") if desk.panel else ""
    x = canvas.write(x, 0, clipped(title, box.right - x), "bright band")
    if desk.session.store.is_saving:
        profile = clipped(desk.session.profile.upper(), box.right - x - 2)
        canvas.write(box.right - cell_len(profile), 0, profile, "text band")
    else:
        canvas.write(box.right - len(_UNSAVED), 0, _UNSAVED, "alert picked")


def _draw_stage(canvas: Canvas, box: Box, desk: Desk) -> None:
    session, page = desk.session, desk.page
    menu = session.scene.menu()
    if session.at_prompt and not page:
        rows = len(menu.rows) + 2 if menu else 0
        draw_talk(canvas, box._replace(height=box.height - rows), list(desk.talk), desk.untyped)
        if menu:
            draw_menu(canvas, Box(box.x, box.bottom - rows, box.width, rows), menu, desk.cursor)
        return
    notices = inked(desk.notices, box.width)
    if len(notices) > box.height - FEWEST_ROWS:
        page = desk.page = page or Page("WOPR SAYS", [line.text for line in desk.notices])
        desk.notices, notices = [], []
    if page and len(page.lines) + 2 + len(notices) > box.height:  # the rest can wait till it closes
        notices = inked([line for line in desk.notices if line.tone == "error"], box.width)
    for y, (line, ink) in enumerate(notices, box.bottom - len(notices)):
        canvas.prose(box.x, y, line, ink)
    above = box._replace(height=box.height - len(notices))
    if page:
        desk.most_scroll = draw_page(canvas, above, page, desk.scroll)
    elif menu:
        draw_menu(canvas, above, menu, desk.cursor)
    elif desk.panel:
        kept = max(_NOTICE_ROWS, len(notices))
        slack = max(0, _ROOMY_NOTICE_ROWS - kept)
        table = box._replace(height=box.height - kept)
        desk.most_scroll = draw_board(canvas, table, desk.panel, desk.cursor, desk.scroll, slack)
        if desk.flight:
            desk.flight.draw(canvas)
    else:
        draw_talk(canvas, above, [], 0)


def _draw_prompt(canvas: Canvas, box: Box, desk: Desk) -> None:
    work, y = desk.session.work, box.bottom
    if work and desk.busy:
        x = canvas.write(box.x, y, clipped(f"{work.label}...", box.width // 2), "dim")
        if desk.progress is not None:
            done = round(_BAR * min(1, max(0, desk.progress)))
            x = canvas.write(canvas.write(x + 1, y, "█" * done), y, "░" * (_BAR - done), "rule")
    else:
        x = canvas.write(box.x, y, clipped(desk.session.scene.prompt, box.width - 20), "bright")
    typed = desk.typed.upper()
    while cell_len(typed) > box.right - x - 2:
        typed = typed[1:]
    canvas.write(canvas.write(x + 1, y, typed, "bright"), y, " ", "text picked")


def _draw_buttons(canvas: Canvas, box: Box, desk: Desk) -> None:
    x, y = box.x, box.bottom + 1
    for button in desk.session.scene.buttons():
        target, label = Target("button", button.line), f" {clipped(button.label, 44)} "
        if x + cell_len(label) > box.right:
            return
        ink = "bright picked" if desk.cursor == target else "text band"
        canvas.offer(Box(x, y, cell_len(label), 1), target)
        x = canvas.write(x, y, label, ink) + 1
