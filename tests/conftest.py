"""The `--quick` option, and the rule that CI skips nothing."""

import os
import sys

import pytest


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests marked slow")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: makes a PDF, opens a browser or takes seconds")
    if config.getoption("quick"):
        sys.meta_path.insert(0, NoTypesetting())


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(
            items=[one for one in items if one.get_closest_marker("slow")]
        )
        items[:] = [one for one in items if not one.get_closest_marker("slow")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A test that CI cannot run, as for want of a browser, fails there."""
    report = yield
    if report.skipped and os.getenv("CI"):
        report.outcome, report.longrepr = "failed", f"CI must run every test. {report.longrepr[2]}"
    return report


class NoTypesetting:
    """An import hook that keeps PDFs out of the quick tests."""

    def find_spec(self, name, path=None, target=None):
        if name == "weasyprint":
            pytest.fail("this test makes a PDF: give it @pytest.mark.slow")
