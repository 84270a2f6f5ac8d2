"""The phraselens command. ``commands`` declares each subcommand and names its module."""
