"""Makes random edits to real files, and holds what is worked out edit by edit to a fresh analysis of the same text."""

import argparse
import gc
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import psutil
from msgspec.structs import replace as replace_fields

from benchmarks.clones import label, main_sources, work_tree
from penmark.analysis import drift_departures, drift_foreign
from penmark.analysis.changes import Earlier
from penmark.analysis.checking import Scope, Standards, check
from penmark.analysis.document import Document
from penmark.syntax.source import Source
from penmark.workspace.draft import Draft
from penmark.workspace.knowledge import knowledge_for
from penmark.workspace.project import Listener
from penmark.workspace.projects import Projects

_EDITS_TO_A_FILE = 25
_TYPED = ("(", ")", "{", "}", "[", '"', "'", ":", ";", "\n", " ", "\t", "if ", "x", "/*", "#", "é😀", "\f", '"""')
_SCOPE = Scope("all", "changed", copies=True)


def edited(text: str, original: str, draw: random.Random) -> str:
    """By a keystroke, a cut or a paste; now and then in several places at once."""
    if draw.random() < 0.3:
        text = edited(text, original, draw)
    start, origin = draw.randint(0, len(text)), draw.randint(0, len(original))
    removed, added = draw.choice(
        [(0, draw.choice(_TYPED)), (1, ""), (draw.randint(2, 300), ""), (0, original[origin : origin + 400])]
    )
    return text[:start] + added + text[start + removed :]


def soak(folder: Path, sources: Sequence[Source], edits: int, seed: int = 0) -> Iterator[bool]:
    """For each edit, whether the two analyses agree."""
    project, draw = Projects(Listener()).around(folder), random.Random(seed)
    knowledge = knowledge_for(project, _SCOPE, project.commit())
    for source in draw.choices(sources, k=edits // _EDITS_TO_A_FILE):
        draft, standards = Draft(source), knowledge.standards(project, source)
        draft.earlier = Earlier("main", draw.choice([draft.document, None]))  # or a file that is all new
        versions = [source.data.decode()]
        for _ in range(_EDITS_TO_A_FILE):
            # Undoing half of them keeps the text near enough to code.
            versions = (
                versions[:-1]
                if versions[1:] and draw.random() < 0.5
                else [*versions, edited(versions[-1], versions[0], draw)]
            )
            now = replace(source, data=versions[-1].encode())
            draft.update(now)
            stepwise = _outcome(draft.document, standards, draft.earlier)
            drift_departures.memo_of.cache_clear()
            drift_foreign.memo_of.cache_clear()
            yield stepwise == _outcome(Document.of(replace(now)), standards, draft.earlier)
            draft.findings(standards, _SCOPE)


def _outcome(document: Document, standards: Standards, earlier: Earlier) -> object:
    findings = check(document, standards, _SCOPE, earlier).findings
    return document.source.lines, document.source.line_starts, replace_fields(document.measured, parts=None), findings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--edits", type=int, default=10_000, help="in all")
    arguments = parser.parse_args()
    share = -(-arguments.edits // len(arguments.repositories) // _EDITS_TO_A_FILE) * _EDITS_TO_A_FILE
    for repository in arguments.repositories:
        with work_tree(repository) as folder:
            sources = [source for source in main_sources(folder) if 50 < len(source.lines) < 1500]
            differing, memory = 0, []
            for done, agrees in enumerate(soak(folder, sources, share), 1):
                differing += not agrees
                if done % (share // 5) == 0:
                    gc.collect()
                    memory.append(f"{psutil.Process().memory_info().rss / 1e6:.0f}")
            print(f"{label(repository)}: {differing} of {share:,} edits differ; MB along the way: {', '.join(memory)}")


if __name__ == "__main__":
    main()
