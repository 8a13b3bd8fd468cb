"""ipykernel's launcher, less the work that a dashboard has no use for. Every page load waits for it."""

import gc
import sys


def main() -> None:
    sys.modules["debugpy"] = None  # type: ignore[assignment]
    gc.disable()  # what is loaded here stays until the end: no collection need walk it, now or later
    from ipykernel.kernelapp import IPKernelApp

    kernel = IPKernelApp.instance()
    kernel.initialize()  # type: ignore[no-untyped-call]
    gc.freeze()
    gc.enable()
    kernel.start()  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    main()
