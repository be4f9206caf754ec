"""Look at big graphs and mine them, on the GPU or the processor. Start with `Network`."""

from ._catalogue import VERSION
from ._engine import gpu_count
from ._progress import show_progress
from .errors import Error, InputError, ResourceError, UsageError, WeftWarning
from .network import Network, Window
from .pictures import Picture
from .result import Result

__version__ = VERSION
__all__ = ["Error", "InputError", "Network", "Picture", "ResourceError", "Result", "UsageError",
           "WeftWarning", "Window", "gpu_count", "show_progress"]
