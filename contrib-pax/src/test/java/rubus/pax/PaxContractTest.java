package rubus.pax;

import java.util.List;
import rubus.pax.store.FileNumbers;
import rubus.storage.table.SideTableSpec;
import rubus.storage.table.TableAccessMethod;
import rubus.storage.table.TableContractTest;

class PaxContractTest extends TableContractTest {
    @Override
    protected TableAccessMethod method() {
        return new PaxAccessMethod();
    }

    @Override
    protected List<SideTableSpec> systemTables() {
        return List.of(SideTableSpec.of("pg_ext_aux", FileNumbers.TABLE, 'o', FileNumbers.COLUMNS)
                .withUniqueKey(1));
    }
}
