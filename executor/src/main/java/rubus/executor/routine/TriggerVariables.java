package rubus.executor.routine;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function;
import rubus.catalog.function.Parameter;
import rubus.catalog.function.Signature;
import rubus.catalog.function.TriggerFunction;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.ArrayShape;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.routine.frame.Frame;
import rubus.executor.routine.frame.Holder;
import rubus.executor.routine.frame.RecordCell;
import rubus.executor.routine.syntax.Symbol;
import rubus.storage.vector.BytesVector;

/// The variables through which a trigger's function learns why it is called.
final class TriggerVariables {
    private final Symbol newRow = new Symbol("new");
    private final Symbol oldRow = new Symbol("old");
    private final Symbol operation = new Symbol("tg_op");
    private final Symbol name = new Symbol("tg_name");
    private final Symbol timing = new Symbol("tg_when");
    private final Symbol level = new Symbol("tg_level");
    private final Symbol tableOid = new Symbol("tg_relid");
    private final Symbol relationName = new Symbol("tg_relname");
    private final Symbol tableName = new Symbol("tg_table_name");
    private final Symbol schemaName = new Symbol("tg_table_schema");
    private final Symbol argumentCount = new Symbol("tg_nargs");
    private final Symbol arguments = new Symbol("tg_argv");

    /// The variables in one frame that change from call to call.
    static final class Changing {
        final RecordCell newRow;
        final RecordCell oldRow;
        TriggerFunction.Transitions transitions = TriggerFunction.Transitions.NONE;

        private final Holder operation;
        private TriggerDescriptor.@Nullable Event event;

        private Changing(Holder newRow, Holder oldRow, Holder operation) {
            this.newRow = (RecordCell) newRow;
            this.oldRow = (RecordCell) oldRow;
            this.operation = operation;
        }

        void setEvent(TriggerDescriptor.Event present) {
            if (present != event) {
                event = present;
                operation.assign(AnyValue.of(Types.TEXT, present.name()));
            }
        }
    }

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

    /// Defines the variables, and gives those that depend only on the site their values.
    ///
    /// @param site null if the function is only being checked
    Changing define(Frame frame, DataType rowType, @Nullable TriggerSite site) {
        Changing changing = new Changing(
                frame.define(newRow, rowType), frame.define(oldRow, rowType), frame.define(operation, Types.TEXT));
        List.of(timing, level).forEach(symbol -> frame.define(symbol, Types.TEXT));
        List.of(name, relationName, tableName, schemaName).forEach(symbol -> frame.define(symbol, Types.NAME));
        frame.define(tableOid, Types.OID);
        frame.define(argumentCount, Types.INT4);
        frame.define(arguments, Types.TEXT_ARRAY);
        if (site != null) {
            TriggerDescriptor trigger = site.trigger();
            Map.of(
                            name,
                            trigger.name(),
                            timing,
                            trigger.moment().sql(),
                            level,
                            trigger.forEachRow() ? "ROW" : "STATEMENT",
                            tableOid,
                            site.table().oid(),
                            relationName,
                            site.table().name(),
                            tableName,
                            site.table().name(),
                            schemaName,
                            site.table().namespace().name(),
                            argumentCount,
                            trigger.arguments().size())
                    .forEach((symbol, value) -> frame.variable(symbol)
                            .assign(AnyValue.of(frame.variable(symbol).type().type(), value)));
            frame.variable(arguments).assign(fromZero(trigger.arguments()));
            frame.setTriggerTable(site.table().oid());
            defineTable(frame, trigger.oldTable(), false, changing);
            defineTable(frame, trigger.newTable(), true, changing);
        }
        return changing;
    }

    private static void defineTable(Frame frame, @Nullable String table, boolean isNew, Changing changing) {
        if (table != null) {
            List<Parameter> columns = changing.newRow.requireShape().fields().stream()
                    .map(field -> new Parameter(field.name(), field.type().type(), null))
                    .toList();
            frame.defineTable(new Function.SetReturning(
                    Signature.of(table, Types.RECORD),
                    columns,
                    true,
                    _ -> (_, _, _) -> changing.transitions.rows(isNew)));
        }
    }

    private static AnyValue fromZero(List<String> texts) {
        BytesVector elements = new BytesVector();
        elements.reset(texts.size());
        for (int i = 0; i < texts.size(); i++) {
            elements.setString(i, texts.get(i));
        }
        return AnyValue.of(
                Types.TEXT_ARRAY,
                texts.isEmpty() ? null : ArrayValue.of(Types.TEXT, elements, ArrayShape.of(0, texts.size())));
    }
}
