"""`python -m htmlqs` is the `htmlqs` command."""

from htmlqs.cli import main

if __name__ == "__main__":
    main()
