"""XML for the readers and writers. It streams, expands no entities and fetches nothing."""

import re
from collections.abc import Iterator

from lxml import etree

from wsdcore.errors import FormatError
from wsdcore.formats.limits import MAX_ELEMENT_BYTES, MAX_XML_DEPTH
from wsdcore.formats.source import CHUNK_BYTES, Source

Element = etree._Element
DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

_ROOT = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*+(?:\[.*?\]\s*)?>)*+<([\w.:-]+)", re.DOTALL)
_DECLARED_ENCODING = re.compile(r"""\s*<\?xml[^>]*?encoding=["']([\w.-]+)["']""")
_SPECIAL = re.compile(r'[&<>"\x00-\x1f\ufffe\uffff]')
_REFERENCES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
_ENTITIES = "it uses XML entities of its own, which are never expanded. Write the characters themselves."


def root_name(source: Source) -> str:
    """Of an XML or SGML file; otherwise empty."""
    root = _ROOT.match(source.head)
    return root[1] if root else ""


def honour_declared_encoding(source: Source) -> None:
    """Unless the user named another. A declaration that reads as ASCII cannot be right about UTF-16."""
    declared = _DECLARED_ENCODING.match(source.head)
    if declared and source.encoding == "utf-8" and not declared[1].lower().startswith("utf"):
        source.encoding = declared[1]


def elements(source: Source, root: str, *tags: str) -> Iterator[Element]:
    """Each element with one of these tags, as it ends. The caller frees it with `discard`."""
    honour_declared_encoding(source)
    if "<!ENTITY" in source.head:
        raise FormatError(_ENTITIES, line=source.head.partition("<!ENTITY")[0].count("\n") + 1)
    parser = etree.XMLPullParser(
        tag=[root, *tags],
        encoding="utf-8",
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    held, checked = 0, False
    for _ in _feed(parser, source):
        held += 1
        for _, element in parser.read_events():
            assert isinstance(element, Element)
            checked = checked or _check_document(element, root)
            source.line, held = element.sourceline, 0
            yield element
        if held * CHUNK_BYTES > MAX_ELEMENT_BYTES:
            raise FormatError(f"an element is larger than {MAX_ELEMENT_BYTES >> 20} MB.")
    if not checked:
        raise FormatError(f"the outermost element should be <{root}>.")


def _feed(parser: "etree.XMLPullParser[Element]", source: Source) -> Iterator[None]:
    try:
        for number, text in enumerate(source.text_chunks()):
            parser.feed((text if number else text.lstrip()).encode())
            if any("ENTITY" in entry.type_name for entry in parser.feed_error_log):
                raise FormatError(_ENTITIES, line=parser.feed_error_log[0].line)
            yield
        parser.close()
        yield
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise FormatError(f"elements are nested more than {MAX_XML_DEPTH} deep.", line=error.lineno) from None
        fault = re.sub(r", line \d+, column \d+$", "", error.msg).strip()
        raise FormatError(f"the XML is broken or cut short: {fault}.", line=error.lineno) from None


def _check_document(element: Element, root: str) -> bool:
    tree = element.getroottree()
    if tree.getroot().tag != root:
        raise FormatError(f"the outermost element should be <{root}>.", line=tree.getroot().sourceline)
    if (doctype := tree.docinfo.internalDTD) is not None and doctype.entities():
        raise FormatError(_ENTITIES)
    return True


def discard(element: Element) -> None:
    """Free an element that has been read, and all before it in its parent."""
    element.clear()
    if (parent := element.getparent()) is not None:
        while element.getprevious() is not None:
            del parent[0]


def text_of(element: Element) -> str:
    return ("".join(element.itertext()) if len(element) else element.text or "").strip()


def required(element: Element, attribute: str) -> str:
    if not (value := element.get(attribute, "").strip()):
        raise FormatError(f"<{element.tag!s}> lacks its {attribute}.", line=element.sourceline)
    return value


def escape(text: str) -> str:
    """For content or a double-quoted attribute. Control characters, which XML cannot hold, become �."""
    return _SPECIAL.sub(lambda special: _REFERENCES.get(special[0], "�"), text)
