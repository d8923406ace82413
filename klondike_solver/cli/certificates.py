"""`--certificate FILE`, for `solve` and `verify`."""

from pathlib import Path

from ..checker.certificate import MOST_BYTES, read_certificate
from ..checker.check import Checker
from ..formats.outputs import check_writable, replacing
from ..formats.text import read_text
from ..game.deal import Deal
from ..game.errors import InputError
from ..game.rules import Rules
from ..solver.limits import Limits
from ..solver.proofs.certify import certify_loss
from ..solver.result import Result
from ..views.certificates import describe_check, describe_missing_certificate
from .console import note, show, show_json
from .progress import StatusLine


def check_certificate_path(path: str, deal_file: Path | None, page: str | None) -> None:
    """Refuse now, and not after the search."""
    file = Path(path)
    if path == "-" or file.is_dir():
        raise InputError(f"--certificate needs the name of a file, not {path!r}")
    if file.is_file() or not file.exists():
        check_writable(file)
    if deal_file and file.exists() and file.samefile(deal_file):
        raise InputError(f"--certificate would overwrite the game in {path}")
    if page is not None and file.resolve() == Path(page).resolve():
        raise InputError(f"--certificate and --html cannot both write {path}")


def write_certificate(result: Result, path: str, limits: Limits) -> bool | None:
    """Was one found, checked and written? None if the game is not known to be lost."""
    if result.verdict != "unwinnable":
        note(f"No certificate was written: the verdict is {result.verdict}.")
        return None
    certification = certify_loss(result, limits)
    if certification.text is None:
        note(describe_missing_certificate(certification.stopped_by, limits))
        return False
    with replacing(Path(path)) as file:
        file.write(certification.text.encode())
    note(f"Wrote {path}")
    return True


def verify_certificate(deal: Deal, rules: Rules, source: str, *, as_json: bool) -> bool:
    """Check it, and say whether it proves the game lost."""
    claims = read_certificate(read_text(source, MOST_BYTES))
    with StatusLine() as status:
        checker = Checker(deal.position(rules), rules, lambda: status.update("Checking."))
        objection = checker.objection(claims)
    if as_json:
        counts = {"claims": len(claims), "steps": checker.steps}
        show_json(rules.to_dict() | {"proved": objection is None, "reason": objection} | counts)
    else:
        show(describe_check(deal, rules, len(claims), objection))
    return objection is None
