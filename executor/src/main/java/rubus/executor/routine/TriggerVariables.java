package rubus.executor.routine;

import java.util.List;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.routine.frame.Frame;
import rubus.executor.routine.syntax.Symbol;

/// The variables through which a trigger's function learns why it is called.
final class TriggerVariables {
    final Symbol newRow = new Symbol("new");
    final Symbol oldRow = new Symbol("old");
    final Symbol operation = new Symbol("tg_op");

    private final Symbol name = new Symbol("tg_name");
    private final Symbol timing = new Symbol("tg_when");
    private final Symbol level = new Symbol("tg_level");
    private final Symbol tableOid = new Symbol("tg_relid");
    private final Symbol relationName = new Symbol("tg_relname");
    private final Symbol tableName = new Symbol("tg_table_name");
    private final Symbol schemaName = new Symbol("tg_table_schema");
    private final Symbol argumentCount = new Symbol("tg_nargs");
    private final Symbol arguments = new Symbol("tg_argv");

    List<Symbol> symbols() {
        return List.of(
                newRow,
                oldRow,
                operation,
                name,
                timing,
                level,
                tableOid,
                relationName,
                tableName,
                schemaName,
                argumentCount,
                arguments);
    }

    void define(Frame frame, DataType rowType) {
        List.of(newRow, oldRow).forEach(symbol -> frame.define(symbol, rowType));
        List.of(operation, timing, level).forEach(symbol -> frame.define(symbol, Types.TEXT));
        List.of(name, relationName, tableName, schemaName).forEach(symbol -> frame.define(symbol, Types.NAME));
        frame.define(tableOid, Types.OID);
        frame.define(argumentCount, Types.INT4);
        frame.define(arguments, Types.TEXT_ARRAY);
    }
}
