#!/usr/bin/env python
from harocue_site.cli import main

if __name__ == "__main__":
    main()
