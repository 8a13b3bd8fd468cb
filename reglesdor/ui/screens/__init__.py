"""The screens around the game, one a tab.

A screen is a module or a package with `build(window: Window) -> Widget`, listed in `tabs.SCREENS`. It is
imported and built when its tab is opened. Its widgets are closed, and its jobs ended, when another is, so it
saves as it goes. It gets plain widgets from `ui.widgets`, and from `ui.window.Window` everything that acts:
buttons, uploads, downloads, confirmations, the store, the library, and heavy work in another process.
Every static/*.css is loaded; ui/static/base.css lists the shared classes.
"""
