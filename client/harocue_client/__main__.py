import sys

from harocue_client.cli import main

sys.exit(main())
