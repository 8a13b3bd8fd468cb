"""The link between a page and its kernel."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class Prompt(ZMQChannelsWebsocketConnection):
    def connect(self) -> Any:
        # Or an answer may wait tens of milliseconds for the browser to acknowledge the message before it.
        self.websocket_handler.set_nodelay(True)
        return super().connect()
