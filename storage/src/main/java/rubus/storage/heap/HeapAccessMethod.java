package rubus.storage.heap;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import rubus.storage.engine.StorageEngine;
import rubus.storage.error.SqlException;
import rubus.storage.table.StorageOption;
import rubus.storage.table.StoredColumn;
import rubus.storage.table.TableAccessMethod;
import rubus.storage.table.TableSpec;
import rubus.storage.toast.Toaster;

/// The `heap` kind of table.
public final class HeapAccessMethod implements TableAccessMethod {
    public static final int OID = 2;

    static final StorageOption.Whole FILLFACTOR = new StorageOption.Whole("fillfactor", 10, 100);
    static final StorageOption.Whole TOAST_TARGET =
            new StorageOption.Whole("toast_tuple_target", 128, HeapPages.LARGEST_TUPLE);

    private static final String TOAST_NAMESPACE = "toast";

    private static final List<StorageOption> OPTIONS = Stream.concat(
                    Stream.of(FILLFACTOR, TOAST_TARGET), StorageOption.MAINTENANCE.stream())
            .toList();

    /// A TOAST table is vacuumed like any other, but never analyzed or planned for.
    private static final List<StorageOption> TOAST_OPTIONS = StorageOption.MAINTENANCE.stream()
            .filter(option -> option.name().contains("vacuum") && !option.name().contains("analyze"))
            .toList();

    @Override
    public String name() {
        return "heap";
    }

    @Override
    public int oid() {
        return OID;
    }

    @Override
    public Map<String, String> checkOptions(Map<String, String> options) {
        options.forEach((name, value) -> {
            int dot = name.indexOf('.');
            if (dot >= 0 && !name.substring(0, dot).equals(TOAST_NAMESPACE)) {
                throw new SqlException(
                        INVALID_PARAMETER_VALUE, "unrecognized parameter namespace \"" + name.substring(0, dot) + "\"");
            }
            StorageOption.check(dot < 0 ? OPTIONS : TOAST_OPTIONS, name.substring(dot + 1), value);
        });
        return options;
    }

    @Override
    public boolean needsToast(List<StoredColumn> columns) {
        return Toaster.mayBeNeeded(columns, TupleFields.TOAST_THRESHOLD - TupleHeader.length(columns.size(), true));
    }

    @Override
    public HeapTable open(StorageEngine engine, TableSpec spec) {
        return new HeapTable(engine, spec);
    }
}
