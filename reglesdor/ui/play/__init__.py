"""The game screen.

`offers` says which `commands` the trainer has, and `controller` carries them out; neither knows a widget.
`console` and `projector` are the two windows. Both show the `stage`, whose HTML comes from `views`.
"""
