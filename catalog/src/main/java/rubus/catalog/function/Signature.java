package rubus.catalog.function;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import rubus.catalog.type.DataType;
import rubus.storage.vector.BytesBuilder;

/// How SQL calls a function.
///
/// @param variadic whether the last parameter stands for one or more arguments of its type, which are passed separately
public record Signature(
        String schema,
        String name,
        List<Parameter> parameters,
        boolean variadic,
        DataType result,
        Volatility volatility,
        OptionalInt fixedOid) {
    public static final String SYSTEM_SCHEMA = "pg_catalog";

    public Signature(
            String schema,
            String name,
            List<Parameter> parameters,
            boolean variadic,
            DataType result,
            Volatility volatility) {
        this(schema, name, parameters, variadic, result, volatility, OptionalInt.empty());
    }

    /// An immutable function in `pg_catalog`.
    public static Signature of(String name, DataType result, DataType... parameters) {
        List<Parameter> list = new ArrayList<>();
        for (DataType type : parameters) {
            list.add(Parameter.of(type));
        }
        return new Signature(SYSTEM_SCHEMA, name, List.copyOf(list), false, result, Volatility.IMMUTABLE);
    }

    /// The declared type of a call's argument.
    public DataType parameterType(int argument) {
        return parameters
                .get(variadic ? Math.min(argument, parameters.size() - 1) : argument)
                .type();
    }

    /// Whether a call may have this many arguments.
    public boolean accepts(int arguments) {
        return arguments >= parameters.size()
                ? variadic || arguments == parameters.size()
                : parameters.get(arguments).defaultText() != null;
    }

    public Signature withFixedOid(OptionalInt oid) {
        return new Signature(schema, name, parameters, variadic, result, volatility, oid);
    }

    /// The function's OID. Unless it is fixed, it depends only on the name and the parameter types.
    public int oid() {
        return fixedOid.orElseGet(() -> derivedOid(schema + "." + name));
    }

    /// An OID for the object with this name and these parameter types. It is far above any that the counter will give
    /// out, and is the same in every release, so nothing about built-in objects has to be stored.
    int derivedOid(String objectName) {
        BytesBuilder identity = new BytesBuilder();
        identity.append(objectName);
        for (Parameter parameter : parameters) {
            identity.appendInt(parameter.type().oid());
        }
        CRC32C checksum = new CRC32C();
        checksum.update(identity.array(), 0, identity.length());
        return 1 << 30 | (int) (checksum.getValue() >>> 2);
    }

    /// As `regprocedure` shows it: `round(numeric,integer)`.
    @Override
    public String toString() {
        return parameters.stream()
                .map(parameter -> parameter.type().displayName())
                .collect(Collectors.joining(",", name + "(", ")"));
    }
}
