"""The dashboard with no browser and no other process."""

import asyncio
import pickle
from concurrent.futures import Future

from ipywidgets import Button

from reglesdor.ui.app import App


class Dashboard:
    """Its jobs wait until the test ends them."""

    def __init__(self, loop, **query):
        self.loop, self.jobs, self.said = loop, [], []

        async def build():
            return App(query, self.start_job)

        self.app = loop.run_until_complete(build())
        self.app.window.notify = lambda text, error=False: self.said.append(text)
        self.app.window.shell._handle_custom_msg({"type": "ping"}, [])

    def start_job(self, task):
        self.jobs.append((pickle.loads(pickle.dumps(task)), Future()))
        return self.jobs[-1][1]

    def wait(self, seconds=0.01):
        self.loop.run_until_complete(asyncio.sleep(seconds))

    def widgets(self, box=None):
        for child in getattr(box or self.app.widget, "children", ()):
            yield child
            yield from self.widgets(child)

    def press(self, label):
        next(
            each for each in self.widgets() if isinstance(each, Button) and label in each.description
        ).click()

    @property
    def text(self):
        return " ".join(str(getattr(each, "value", "")) for each in self.widgets())
