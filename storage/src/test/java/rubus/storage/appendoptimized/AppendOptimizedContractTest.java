package rubus.storage.appendoptimized;

import java.util.List;
import org.junit.jupiter.api.Nested;
import rubus.storage.table.SideTableSpec;
import rubus.storage.table.TableAccessMethod;
import rubus.storage.table.TableContractTest;

class AppendOptimizedContractTest {
    abstract static class Contract extends TableContractTest {
        @Override
        protected List<SideTableSpec> systemTables() {
            return List.of(
                    SideTableSpec.of("pg_catalog", Books.SEQUENCES, 'o', Books.SEQUENCE_COLUMNS)
                            .withUniqueKey(2),
                    SideTableSpec.of("pg_catalog", Books.WIDTHS, 'o', Books.WIDTH_COLUMNS)
                            .withUniqueKey(3));
        }
    }

    @Nested
    class ByRow extends Contract {
        @Override
        protected TableAccessMethod method() {
            return new AppendOptimizedMethod(Orientation.ROW);
        }
    }

    @Nested
    class ByColumn extends Contract {
        @Override
        protected TableAccessMethod method() {
            return new AppendOptimizedMethod(Orientation.COLUMN);
        }
    }
}
