"""The manual tells readers to run `.ci/balance.py`, so its crews have to keep up with the rules."""

import runpy

from rules.campaign.setup.state import Preset


def test_the_sensible_crew_finishes_jobs(pytestconfig):
    script = runpy.run_path(str(pytestconfig.rootpath / ".ci" / "balance.py"))
    assert len(script["Sensible"](Preset.STARFLIGHT, 0).play().purses) >= script["JOBS"]
