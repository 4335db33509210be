package rubus.executor.window;

import rubus.storage.sort.RowPages.Page;
import rubus.storage.vector.Vector;

/// Computes one call. It is given each page once, in order.
interface WindowKernel {
    /// Sets a row of `out`, which the caller has reset, for each row of the page.
    void evaluate(Page page, Vector out);
}
