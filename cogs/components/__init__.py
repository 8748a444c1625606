"""The routing of buttons, menus and forms, and the handlers of those that have no slash command."""
