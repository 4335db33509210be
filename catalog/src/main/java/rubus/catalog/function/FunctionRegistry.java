package rubus.catalog.function;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.TypeRegistry;

/// The functions, operators and casts of one server. Any thread may read it.
public final class FunctionRegistry {
    private final TypeRegistry types;

    private FunctionRegistry(TypeRegistry types) {
        this.types = types;
    }

    public static Builder builder(TypeRegistry types) {
        return new Builder(types);
    }

    public TypeRegistry types() {
        return types;
    }

    /// Every function that has a name in SQL.
    public Collection<Function> all() {
        throw new UnsupportedOperationException();
    }

    public @Nullable Function byOid(int oid) {
        throw new UnsupportedOperationException();
    }

    /// The overloads of a name, in every schema.
    public List<Function> functions(String name) {
        throw new UnsupportedOperationException();
    }

    /// The functions behind a prefix (one operand) or infix (two operands) operator.
    public List<Function.Scalar> operators(String symbol, int operands) {
        throw new UnsupportedOperationException();
    }

    /// The way from one type to another, or null if there is none in any context.
    public @Nullable Cast cast(DataType source, DataType target) {
        throw new UnsupportedOperationException();
    }

    /// The casts that `pg_cast` lists.
    public Collection<Cast> declaredCasts() {
        throw new UnsupportedOperationException();
    }

    public Function.Scalar intrinsic(Intrinsic intrinsic) {
        throw new UnsupportedOperationException();
    }

    /// Collects declarations.
    public static final class Builder {
        private final TypeRegistry types;

        private Builder(TypeRegistry types) {
            this.types = types;
        }

        /// Adds the annotated methods of a class.
        public Builder scan(Class<?> declarations) {
            throw new UnsupportedOperationException();
        }

        public FunctionRegistry build() {
            return new FunctionRegistry(types);
        }
    }
}
