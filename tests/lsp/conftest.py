import pytest
from lsp.editor import Editor


@pytest.fixture(scope="session")
def running():
    editor = Editor()
    yield editor
    editor.stop()


@pytest.fixture
def editor(running, tmp_path):
    running.work_in(tmp_path.resolve())
    return running
