/* MILC includes a header of this name, but needs nothing more from it. */
#include "quda_milc_interface.h"
