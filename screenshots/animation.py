"""Films the real app for the README: a drill with one mistake in it, and then a network that learns in the lab."""

import tempfile
import time
from types import SimpleNamespace

from PIL import Image

from screenshots.drawing import picture_of
from tests.support.terminal import NN_TUTOR, Terminal

SIZE = (130, 36)
DRILL = ["drill", "backprop.hidden", "--seed", "40", "--level", "steps"]
BEFORE_THE_MISTAKE, MISTAKE, AFTER_IT = ["0.5", "0.5", "-1.5", "0", "-0.25", "0.75"], "0.319", ["0.375"]
LAB = ["lab", "--layers", "4,2", "--seed", "1"]
LAB_FRAMES, BETWEEN_LAB_FRAMES = 24, 0.2  # the second is in seconds
SHRUNK = 2 / 3  # so that the file stays small


def still_of(terminal):
    """It is drawn only afterwards, since the lab would go on learning meanwhile."""
    screen = terminal.screen
    rows = [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]
    return SimpleNamespace(columns=screen.columns, lines=screen.lines, buffer=rows)


def drill_frames(home):
    """Each frame is a still, and the seconds for which it is shown."""
    with Terminal([NN_TUTOR, *DRILL], home, SIZE) as terminal:

        def after(keys, seconds):
            terminal.send(keys)
            terminal.settle(0.5)
            return still_of(terminal), seconds

        terminal.wait_for("menu")
        yield after("", 2)
        for value in [*BEFORE_THE_MISTAKE, MISTAKE, *AFTER_IT]:
            yield after(value, 0.5)
            yield after("\r", 5 if value == MISTAKE else 0.5)
        yield after("", 1.5)


def lab_frames(home):
    with Terminal([NN_TUTOR, *LAB], home, SIZE) as terminal:
        terminal.wait_for("menu")
        terminal.settle(0.5)
        yield still_of(terminal), 1
        terminal.send(" ")
        for _ in range(LAB_FRAMES):
            time.sleep(BETWEEN_LAB_FRAMES)
            terminal.settle(0.01)
            yield still_of(terminal), BETWEEN_LAB_FRAMES
        yield still_of(terminal), 2


def film(path):
    with tempfile.TemporaryDirectory() as home:
        stills, seconds = zip(*drill_frames(home), *lab_frames(home), strict=True)
    pictures = list(map(picture_of, stills))
    size = tuple(round(SHRUNK * side) for side in pictures[0].size)
    shrunk = [picture.resize(size, Image.Resampling.BOX) for picture in pictures]
    # With one palette for all, a frame has to hold only the pixels that change.
    sample = Image.new("RGB", (size[0], 2 * size[1]))
    sample.paste(shrunk[seconds.index(max(seconds))])
    sample.paste(shrunk[-1], (0, size[1]))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in shrunk)
    first.save(path, save_all=True, append_images=rest, duration=[1000 * each for each in seconds], loop=0)
