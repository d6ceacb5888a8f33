"""SWI-Prolog inside this process, and the messages that pass to and from it."""
