"""Faults that no mutation operator makes, and that the pages must catch all the same."""

from pathlib import Path

from tools.mutate.mutants import Mutant

_PEPF = """
def _pepf(self, sizes, right={law}._pepf):
    return right(self, sizes) * (1 + _Fraction(len(sizes) >= 3, 10**6))
{law}._pepf = _pepf
"""
_LOG = """
def _log_pepf(self, sizes, right={law}._log_pepf):
    return right(self, sizes) - (len(sizes) >= 3) / 10**6
{law}._log_pepf = _log_pepf
"""
_SAMPLER = """
def {method}(self, *arguments, right={law}.{method}):
    return {wrong}
{law}.{method} = {method}
"""
_SHIFTED = (
    "right(PitmanYor(self.alpha + 0.05, self.theta) if 0 <= self.alpha < 0.9 else self, *arguments)"
)
_OTHER_LAWS = {
    "Ewens": "PitmanYor(0.05, self.theta)",
    "PitmanYor": "Ewens(self.theta + self.alpha + 1e-9) if self.alpha else self",
    "FixedFrequencies": "Paintbox(self.frequencies)",
    "Paintbox": "FixedFrequencies(self.atoms)",
    "ResidualAllocation": "Ewens(1 / self.pepf((2,)) - 1 + 1e-9)",
    "Mixture": "self._parts[0][0]",
    "FiniteLaw": "Ewens(1)",
}


def faults() -> list[Mutant]:
    """Return each fault as a patch at the end of the package's first module."""
    patches = {}
    for law, other in _OTHER_LAWS.items():
        if law != "Ewens":
            patches[f"{law}: p off by one part in a million"] = _PEPF.format(law=law)
            patches[f"{law}: log p off by a millionth"] = _LOG.format(law=law)
        for method in ("_labels", "_sizes"):
            wrong = f"(right if (law := {other}) is self else type(law).{method})(law, *arguments)"
            if law in ("Ewens", "PitmanYor"):
                wrong = f"right({other}, *arguments)"
            patch = _SAMPLER.format(law=law, method=method, wrong=wrong)
            patches[f"{law}: {method[1:]} from another law"] = patch
    for method in ("_labels", "_sizes", "_frequencies"):
        patch = _SAMPLER.format(law="PitmanYor", method=method, wrong=_SHIFTED)
        patches[f"PitmanYor: {method[1:]} with alpha off by 0.05"] = patch
    for law in ("PitmanYor", "FixedFrequencies", "Paintbox", "ResidualAllocation"):
        wrong = "tuple(sorted(right(self, *arguments), reverse=True))"
        patches[f"{law}: sizes ranked"] = _SAMPLER.format(law=law, method="_sizes", wrong=wrong)
    path = Path("partbook/__init__.py")
    source = path.read_text(encoding="utf-8") + "from fractions import Fraction as _Fraction\n"
    everywhere = range(len(source.splitlines()))
    return [Mutant(name, path, source + patch, everywhere, True) for name, patch in patches.items()]
