"""Messages over the link, many in flight at once.

A message goes in steps of about a frame each. After a fault it goes on from its last confirmed step.
Every try loads the key and the chaining value itself, so it never depends on what the board held before.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from slicecrypt.device.link import Link, Request
from slicecrypt.device.requests import Keyed, loading

Progress = Callable[[int], object]
_SETUP_BYTES = 160  #: of commands that may share a frame with a whole payload


@dataclass(frozen=True)
class Step:
    commands: Iterable[Request]
    confirm: Callable[[bytes], None]  #: takes the replies to the commands, joined


class Transfer(ABC):
    """A message or a piece of one, and what has come back of it."""

    def __init__(self, settings: Keyed) -> None:
        self.settings = settings
        self.text = bytearray()  #: the output so far
        self.tag = b""
        self.authentic = True

    @abstractmethod
    def steps(self, link: Link) -> Iterator[Step]:
        """What is left to do once the key is loaded: at least one step."""


#: Carries transfers out on a board.
Engine = Callable[[Sequence[Transfer], Progress | None], None]


class Pipeline:
    """Transfers that follow each other with no wait for a reply between them."""

    def __init__(self, link: Link, transfers: Iterable[Transfer], progress: Progress | None = None) -> None:
        self._link, self._progress = link, progress
        self._left = deque(transfers)

    def attempt(self) -> None:
        """One try at all that is left."""
        # Each step that has been sent, with its count of frames. None follows a transfer's last.
        sent: deque[tuple[Step, int] | None] = deque()
        replies: list[bytes] = []
        for reply in self._link.stream(self._requests(sent)):
            replies.append(reply)
            assert sent[0]
            step, frames = sent[0]
            if len(replies) < frames:
                continue
            transfer = self._left[0]
            before = len(transfer.text)
            step.confirm(b"".join(replies))
            self._link.note_progress()
            sent.popleft()
            replies.clear()
            if sent and sent[0] is None:
                sent.popleft()
                self._left.popleft()
            if self._progress and len(transfer.text) > before:
                self._progress(len(transfer.text) - before)

    def _requests(self, sent: deque[tuple[Step, int] | None]) -> Iterator[Request]:
        for transfer in list(self._left):
            first = [loading(transfer.settings, b"")]
            for step in transfer.steps(self._link):
                frames, first = self._frames([*first, *step.commands]), []
                sent.append((step, len(frames)))
                yield from frames
            sent.append(None)

    def _frames(self, commands: Iterable[Request]) -> list[Request]:
        room, frames = min(self._link.room, self._link.payload + _SETUP_BYTES), list[Request]()
        for command in commands:
            if frames and len(frames[-1].commands) + len(command.commands) <= room:
                frames[-1] += command
            else:
                frames.append(command)
        return frames
