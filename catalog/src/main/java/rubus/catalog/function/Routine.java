package rubus.catalog.function;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;

/// A function or procedure that a user has written: a row of `pg_proc`.
///
/// @param result `record` if there are several output parameters, and for a procedure that has any
/// @param hasStandardBody whether the body is `RETURN ...` or `BEGIN ATOMIC ... END` rather than a string
public record Routine(
        int oid,
        Namespace namespace,
        String name,
        int owner,
        boolean isProcedure,
        List<Argument> arguments,
        DataType result,
        boolean returnsSet,
        Language language,
        String body,
        boolean hasStandardBody,
        Traits traits) {
    /// With its OID in `pg_language`.
    public enum Language {
        SQL(14),
        PLPGSQL(13_000);

        private final int oid;

        Language(int oid) {
            this.oid = oid;
        }

        public int oid() {
            return oid;
        }

        public String sqlName() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /// With its letter in `proargmodes`.
    public enum Mode {
        IN('i'),
        OUT('o'),
        INOUT('b'),
        VARIADIC('v'),
        TABLE('t');

        private final char code;

        Mode(char code) {
            this.code = code;
        }

        public char code() {
            return code;
        }

        public boolean isInput() {
            return this != OUT && this != TABLE;
        }

        public boolean isOutput() {
            return this != IN && this != VARIADIC;
        }
    }

    /// A parameter.
    ///
    /// @param name empty if it has none
    /// @param type an array type if it is variadic
    public record Argument(
            String name, Mode mode, DataType type, @Nullable StoredExpression defaultValue) {}

    /// What ALTER FUNCTION can change.
    ///
    /// @param parallel the letter of `proparallel`. It is only recorded: a routine always runs on the session's
    ///     thread.
    /// @param settings the values that settings have during a call, by name
    public record Traits(
            Volatility volatility,
            boolean isStrict,
            boolean runsAsOwner,
            boolean isLeakproof,
            char parallel,
            double cost,
            double rows,
            Map<String, String> settings) {
        public static final double DEFAULT_COST = 100;
        public static final double DEFAULT_ROWS = 1000;

        public static Traits defaults(boolean returnsSet) {
            return new Traits(
                    Volatility.VOLATILE,
                    false,
                    false,
                    false,
                    'u',
                    DEFAULT_COST,
                    returnsSet ? DEFAULT_ROWS : 0,
                    Map.of());
        }
    }

    /// The block of a DO statement.
    public static Routine anonymous(String body) {
        return new Routine(
                0,
                Namespace.CATALOG,
                "inline_code_block",
                0,
                true,
                List.of(),
                Types.VOID,
                false,
                Language.PLPGSQL,
                body,
                false,
                Traits.defaults(false));
    }

    /// The parameters that tell it from others of its name.
    public List<Argument> inputs() {
        return arguments.stream().filter(argument -> argument.mode.isInput()).toList();
    }

    public List<DataType> inputTypes() {
        return inputs().stream().map(Argument::type).toList();
    }

    /// The parameters that a call gives values for. CALL gives them even for those that are only output.
    public List<Argument> passed() {
        return isProcedure ? arguments : inputs();
    }

    /// The output parameters, with names made up for those of several that have none.
    public List<Parameter> outputs() {
        List<Argument> outputs =
                arguments.stream().filter(argument -> argument.mode.isOutput()).toList();
        boolean needNames = isProcedure || outputs.size() > 1;
        List<Parameter> columns = new ArrayList<>();
        for (Argument output : outputs) {
            columns.add(new Parameter(
                    output.name.isEmpty() && needNames ? "column" + (columns.size() + 1) : output.name,
                    output.type,
                    null));
        }
        return List.copyOf(columns);
    }

    public boolean isAnonymous() {
        return oid == 0;
    }

    public boolean isVariadic() {
        return arguments.stream().anyMatch(argument -> argument.mode == Mode.VARIADIC);
    }

    public String noun() {
        return isProcedure ? "procedure" : "function";
    }

    public Routine withName(Namespace newNamespace, String newName) {
        return new Routine(
                oid,
                newNamespace,
                newName,
                owner,
                isProcedure,
                arguments,
                result,
                returnsSet,
                language,
                body,
                hasStandardBody,
                traits);
    }

    public Routine withBody(String newBody) {
        return new Routine(
                oid,
                namespace,
                name,
                owner,
                isProcedure,
                arguments,
                result,
                returnsSet,
                language,
                newBody,
                hasStandardBody,
                traits);
    }

    public Routine withTraits(Traits newTraits) {
        return new Routine(
                oid,
                namespace,
                name,
                owner,
                isProcedure,
                arguments,
                result,
                returnsSet,
                language,
                body,
                hasStandardBody,
                newTraits);
    }

    /// The routine with the result that a call expects, which for a record may have its fields spelled out.
    Routine withResult(DataType expected) {
        return expected == result
                ? this
                : new Routine(
                        oid,
                        namespace,
                        name,
                        owner,
                        isProcedure,
                        arguments,
                        expected,
                        returnsSet,
                        language,
                        body,
                        hasStandardBody,
                        traits);
    }

    /// The routine with other types in place of its polymorphic ones, as one call has them.
    public Routine withTypes(UnaryOperator<DataType> actual) {
        List<Argument> resolved = arguments.stream()
                .map(each -> new Argument(each.name, each.mode, actual.apply(each.type), each.defaultValue))
                .toList();
        return new Routine(
                oid,
                namespace,
                name,
                owner,
                isProcedure,
                resolved,
                actual.apply(result),
                returnsSet,
                language,
                body,
                hasStandardBody,
                traits);
    }

    /// What identifies it. A variadic parameter has its array type here.
    public Signature signature() {
        return signature(inputs());
    }

    Signature signature(List<Argument> listed) {
        List<Parameter> parameters = listed.stream()
                .map(each -> new Parameter(
                        each.name, each.type, each.defaultValue == null ? null : each.defaultValue.text()))
                .toList();
        return new Signature(namespace.name(), name, parameters, false, result, traits.volatility, OptionalInt.of(oid));
    }
}
