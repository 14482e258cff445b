"""waitress holds a request's body on disk, and hangs up if that fails. This lets the app answer instead."""

from contextlib import suppress
from typing import Any

from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from annotator.middleware import LostBody


class _Buffer(OverflowableBuffer):
    """After a failure it drops the rest, as clients read no answer until they have sent everything."""

    lost: LostBody | None = None

    def append(self, s: Any) -> None:
        if self.lost is None:
            try:
                super().append(s)
            except OSError as error:
                self.lost = LostBody(error)
                # Closing frees the space, though it fails to write what was pending.
                with suppress(OSError):
                    self.close()

    def getfile(self) -> Any:
        return self.lost or super().getfile()


class _Parser(HTTPRequestParser):
    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = _Buffer(self.adj.inbuf_overflow)


class Channel(HTTPChannel):
    parser_class = _Parser
