package rubus.executor.session;

import static rubus.storage.error.SqlState.INDETERMINATE_DATATYPE;
import static rubus.storage.error.SqlState.PROTOCOL_VIOLATION;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;
import static rubus.storage.error.SqlState.UNDEFINED_FUNCTION;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeCategory;
import rubus.catalog.type.Utf8;
import rubus.catalog.type.builtin.Types;
import rubus.executor.session.statement.Arguments;
import rubus.executor.session.statement.Cursor;
import rubus.executor.session.statement.Formats;
import rubus.executor.session.statement.OutputColumn;
import rubus.executor.session.statement.PlanInstance;
import rubus.executor.session.statement.Plans;
import rubus.executor.session.statement.Portal;
import rubus.executor.session.statement.Portals;
import rubus.executor.session.statement.PreparedStatement;
import rubus.executor.session.statement.Result;
import rubus.executor.session.statement.Source;
import rubus.executor.syntax.lexer.LexedStatement;
import rubus.executor.syntax.tree.Invocation;
import rubus.executor.syntax.tree.Plannable;
import rubus.storage.error.ErrorField;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// The extended query protocol: a statement is parsed, bound into a portal and executed by separate requests. An empty
/// name means the unnamed statement or portal.
public final class ExtendedQueries {
    /// The values of a Bind message, with null for NULL.
    public record Values(byte[] @Nullable [] bytes, Formats formats) {}

    private final SessionContext context;
    private final Frontend frontend;
    private final Portals portals;
    private final Steps steps;
    private final Plans plans;
    private final Commands commands;

    ExtendedQueries(SessionContext context, Steps steps, Plans plans, Commands commands) {
        this.context = context;
        this.frontend = context.frontend();
        this.portals = context.portals();
        this.steps = steps;
        this.plans = plans;
        this.commands = commands;
    }

    /// Prepares a statement. Its bytes must not change later.
    ///
    /// @param parameterTypes OIDs for the first parameters; 0 leaves a type to be inferred
    public void parse(String name, Bytes text, int[] parameterTypes) {
        if (name.isEmpty()) {
            context.statements().remove(name);
        }
        List<LexedStatement> statements = steps.startRequestAndLex(text);
        if (statements.size() > 1) {
            throw new SqlException(SYNTAX_ERROR, "cannot insert multiple commands into a prepared statement");
        }
        Source source = null;
        List<OutputColumn> columns = null;
        if (!statements.isEmpty()) {
            LexedStatement lexed = statements.getFirst();
            source = plans.recognize(lexed, Source.allParameterTypes(lexed, types(parameterTypes)));
            steps.startStatement(source);
            if (source.isPlannable()) {
                PlanInstance plan = plans.prepare(source);
                source.fixParameters(plan.parameterTypes());
                columns = plan.columns();
            } else {
                source.fixParameters(parameterTypesOfCommand(source));
            }
        }
        context.statements().add(name, new PreparedStatement(text, source, columns, context.statementStart(), false));
    }

    public void bind(String portalName, String statementName, Values values, Formats resultFormats) {
        PreparedStatement prepared = context.statements().get(statementName);
        steps.startRequest(prepared.text());
        List<SqlType> types = prepared.parameterTypes();
        if (values.bytes.length != types.size()) {
            throw new SqlException(
                    PROTOCOL_VIOLATION,
                    "bind message supplies %d parameters, but prepared statement \"%s\" requires %d"
                            .formatted(values.bytes.length, statementName, types.size()));
        }
        Source source = prepared.source();
        if (source != null) {
            steps.startStatement(source);
        }
        portals.makeRoomFor(portalName);
        if (source != null && source.isPlannable()) {
            PlanInstance plan = prepared.checkColumns(plans.prepare(source));
            read(values, types, plan.parameters(), portalName);
            var description = describe(portalName, prepared, plan.columns(), resultFormats);
            portals.add(new Portal(description, cursorOver(plan.run(source))));
        } else {
            Arguments arguments = Arguments.emptyFor(types);
            read(values, types, arguments.values(), portalName);
            var columns = source == null ? null : commands.columns(source);
            portals.add(new Portal(
                    describe(portalName, prepared, columns, resultFormats),
                    () -> cursorOver(source == null ? Result.done("") : commands.run(source, arguments))));
        }
    }

    public void describeStatement(String name) {
        steps.wake();
        PreparedStatement prepared = context.statements().get(name);
        Source source = prepared.source();
        List<OutputColumn> columns = null;
        if (source != null && !source.isPlannable()) {
            if (source.tree() instanceof Invocation.Call) {
                steps.startStatement(source);
            }
            columns = commands.columns(source);
        } else if (source != null && prepared.columns() != null) {
            steps.startStatement(source);
            columns = prepared.checkColumns(plans.prepare(source)).columns();
        }
        frontend.describeParameters(prepared.parameterTypes());
        describeRows(columns, Formats.TEXT);
    }

    public void describePortal(String name) {
        steps.wake();
        Portal.Description portal = portals.get("portal", name).description();
        describeRows(portal.columns(), portal.formats());
    }

    /// Runs a portal until its end, or until it has returned `rowLimit` rows if that is not 0.
    public void execute(String name, int rowLimit) {
        Portal portal = portals.get("portal", name);
        Portal.Description description = portal.description();
        steps.startRequest(description.text());
        if (description.source() == null) {
            frontend.empty();
            return;
        }
        steps.startStatement(description.source());
        Cursor cursor = portals.use(portal);
        List<OutputColumn> columns = cursor.result().columns();
        if (columns != null && !OutputColumn.lookAlike(columns, description.columns())) {
            throw SqlException.notSupported("a change of a portal's columns between Bind and Execute");
        }
        long limit = rowLimit == 0 || columns == null ? Long.MAX_VALUE : rowLimit;
        long count = 0;
        for (Batch rows; count < limit && (rows = cursor.forward(limit - count)) != null; ) {
            count += steps.send(rows, columns, description.formats());
        }
        if (count == limit) {
            steps.endStatement(false);
            frontend.suspended();
            return;
        }
        String tag = cursor.result().tag(count);
        if (columns == null) {
            portal.finish();
        }
        steps.endStatement(false);
        frontend.completed(tag);
    }

    /// Calls a built-in scalar function by its OID, as drivers do for large objects.
    public void call(int oid, Values values, boolean binaryResult) {
        steps.startRequest(Bytes.of("<fastpath function call>"));
        context.block().requireNotFailed();
        context.block().startStatement();
        Function.Scalar function = callable(oid);
        List<SqlType> types = function.signature().parameters().stream()
                .map(parameter -> SqlType.of(parameter.type()))
                .toList();
        if (values.bytes.length != types.size()) {
            throw new SqlException(
                    PROTOCOL_VIOLATION,
                    "function call message contains %d arguments but function requires %d"
                            .formatted(values.bytes.length, types.size()));
        }
        Vector[] arguments = Arguments.emptyFor(types).values();
        read(values, types, arguments, "");
        DataType type = function.signature().result();
        Vector result = type.newVector();
        function.bind(types, SqlType.of(type)).apply(arguments, Selection.firstRows(1), result, context);
        frontend.functionResult(new AnyValue(type, result, 0), binaryResult, context);
        steps.endStatement(true);
    }

    private Function.Scalar callable(int oid) {
        Function function = context.functions().byOid(oid);
        if (function == null && context.routines().byOid(oid) == null) {
            throw new SqlException(
                    UNDEFINED_FUNCTION, "function with OID " + Integer.toUnsignedString(oid) + " does not exist");
        }
        if (function instanceof Function.Scalar scalar
                && scalar.signature().parameters().stream()
                        .noneMatch(parameter -> parameter.type().category() == TypeCategory.PSEUDO)) {
            return scalar;
        }
        throw SqlException.notSupported("a FunctionCall message for anything but a built-in function of fixed types");
    }

    public void closeStatement(String name) {
        steps.wake();
        context.statements().remove(name);
    }

    public void closePortal(String name) {
        steps.wake();
        portals.close(name);
    }

    /// Commits, unless the client has said BEGIN.
    public void sync() {
        steps.wake();
        steps.endStatement(true);
    }

    private List<SqlType> types(int[] oids) {
        List<SqlType> types = new ArrayList<>(oids.length);
        for (int oid : oids) {
            DataType type = oid == 0 ? Types.UNKNOWN : type(oid);
            if (type == null) {
                throw new SqlException(
                        UNDEFINED_OBJECT, "type with OID " + Integer.toUnsignedString(oid) + " does not exist");
            }
            types.add(SqlType.of(type));
        }
        return types;
    }

    /// Only a user's type needs a transaction to be found, and Parse may not have begun one yet.
    private @Nullable DataType type(int oid) {
        DataType builtIn = context.catalog().types().byOid(oid);
        if (builtIn != null) {
            return builtIn;
        }
        context.block().requireNotFailed();
        context.block().startStatement();
        return context.type(oid);
    }

    private List<SqlType> parameterTypesOfCommand(Source command) {
        List<SqlType> declared = command.parameterTypes();
        if (command.tree() instanceof Invocation.Call call) {
            return context.routines().analyze(call, declared, null).parameterTypes();
        }
        Plannable inner = Plannable.within(command.tree());
        if (inner != null && command.lexed().parameterCount() > 0) {
            return plans.prepare(command.inner(inner, declared)).parameterTypes();
        }
        int unknown = declared.indexOf(SqlType.of(Types.UNKNOWN));
        if (unknown >= 0) {
            throw new SqlException(
                    INDETERMINATE_DATATYPE, "could not determine data type of parameter $" + (unknown + 1));
        }
        return declared;
    }

    private void read(Values values, List<SqlType> types, Vector[] targets, String portalName) {
        for (int i = 0; i < types.size(); i++) {
            targets[i].reset(1);
            try {
                read(values.bytes[i], values.formats.isBinary(i), types.get(i).type(), targets[i]);
            } catch (SqlException e) {
                String portal = portalName.isEmpty() ? "unnamed portal" : "portal \"" + portalName + "\"";
                throw e.with(ErrorField.CONTEXT, portal + " parameter $" + (i + 1));
            }
        }
    }

    private void read(byte @Nullable [] value, boolean binary, DataType type, Vector target) {
        if (value == null) {
            type.acceptNull(target, 0, context);
        } else if (binary) {
            type.receive(Bytes.of(value), DataType.NO_TYPMOD, target, 0, context);
        } else {
            Bytes text = Bytes.of(value);
            Utf8.validate(text);
            type.parse(text, DataType.NO_TYPMOD, target, 0, context);
        }
    }

    private Portal.Description describe(
            String name, PreparedStatement prepared, @Nullable List<OutputColumn> columns, Formats formats) {
        if (columns != null && !formats.covers(columns.size())) {
            throw new SqlException(
                    PROTOCOL_VIOLATION,
                    "bind message has %d result formats but query has %d columns"
                            .formatted(formats.binary().length, columns.size()));
        }
        return new Portal.Description(
                name, prepared.text(), prepared.source(), columns, formats, false, false, context.statementStart());
    }

    private Cursor cursorOver(Result result) {
        return new Cursor(result, false, context::newWorkspace);
    }

    private void describeRows(@Nullable List<OutputColumn> columns, Formats formats) {
        if (columns == null) {
            frontend.describeNoRows();
        } else {
            context.block().requireNotFailed();
            frontend.describeRows(columns, formats);
        }
    }
}
