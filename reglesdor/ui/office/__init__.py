"""The screens around the game, one a tab.

A screen is a module with `build(window: Window) -> Widget`, listed in `tabs.SCREENS`. It is imported and
built when its tab is opened, and its widgets are closed when another is, so it saves as it goes. It gets
plain widgets from `ui.kit`, and from `ui.window.Window` everything that acts: buttons, uploads, downloads,
confirmations, the store, the library, and heavy work in another process. `ui.pictures` gives a board's
picture, and `ui.views.card.preview` a card as it is projected. Every static/*.css is loaded; base.css lists
the shared classes. A screen scrolls when it is taller than the window.
"""
