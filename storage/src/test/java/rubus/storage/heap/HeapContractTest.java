package rubus.storage.heap;

import rubus.storage.table.TableAccessMethod;
import rubus.storage.table.TableContractTest;

class HeapContractTest extends TableContractTest {
    @Override
    protected TableAccessMethod method() {
        return new HeapAccessMethod();
    }
}
