import sys

from palettefx.cli import main

sys.exit(main())
