"""Pictures with controls, for a notebook or a static page. Each needs no kernel once it is shown.

>>> restaurant()
<Explorer: one draw as tables, as a stick and as a path (280 pictures)>
"""

from partbook.explorers._density import density
from partbook.explorers._paintbox import paintbox
from partbook.explorers._relabelling import relabelling
from partbook.explorers._restaurant import restaurant
from partbook.explorers._sieve import sieve
from partbook.explorers.scene import Explorer

__all__ = ["Explorer", "density", "paintbox", "relabelling", "restaurant", "sieve"]
