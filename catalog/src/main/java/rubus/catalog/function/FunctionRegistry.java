package rubus.catalog.function;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.TypeRegistry;

/// The functions, operators and casts of one server. Any thread may read it.
public final class FunctionRegistry {
    private static final int MOST_COMPILED = 64;

    /// Users' types come and go, so the casts between them cannot all be kept.
    private static final int MOST_DERIVED_CASTS = 20_000;

    private final Map<Integer, Function> byOid;
    private final Map<String, List<Function>> byName = new HashMap<>();
    private final Map<String, List<Function.Scalar>> prefixOperators = new HashMap<>();
    private final Map<String, List<Function.Scalar>> infixOperators = new HashMap<>();
    private final Map<Intrinsic, Function.Scalar> intrinsics;
    private final Map<Long, Cast> declaredCasts;
    /// Kept so that a cast is the same function each time it is asked for.
    private final Cache<Object, Object> compiled = Caffeine.newBuilder()
            .maximumSize(MOST_COMPILED)
            .executor(Runnable::run)
            .build();
    private final Cache<List<DataType>, Cast> derivedCasts = Caffeine.newBuilder()
            .maximumSize(MOST_DERIVED_CASTS)
            .executor(Runnable::run)
            .build();

    private FunctionRegistry(Builder builder) {

        byOid = new TreeMap<>(builder.functions);
        intrinsics = new EnumMap<>(builder.intrinsics);
        declaredCasts = new TreeMap<>(builder.casts);
        for (Function function : byOid.values()) {
            byName.computeIfAbsent(function.name(), _ -> new ArrayList<>()).add(function);
            if (function instanceof Function.Scalar scalar && !scalar.operator().isEmpty()) {
                operators(function.signature().parameters().size())
                        .computeIfAbsent(scalar.operator(), _ -> new ArrayList<>())
                        .add(scalar);
            }
        }
    }

    public static Builder builder(TypeRegistry types) {
        return new Builder(types);
    }

    /// Every function that has a name in SQL.
    public Collection<Function> all() {
        return Collections.unmodifiableCollection(byOid.values());
    }

    public @Nullable Function byOid(int oid) {
        return byOid.get(oid);
    }

    /// The overloads of a name, in every schema.
    public List<Function> functions(String name) {
        return Collections.unmodifiableList(byName.getOrDefault(name, List.of()));
    }

    /// The functions behind a prefix (one operand) or infix (two operands) operator.
    public List<Function.Scalar> operators(String symbol, int operands) {
        return Collections.unmodifiableList(operators(operands).getOrDefault(symbol, List.of()));
    }

    /// The way from one type to another, or null if there is none in any context.
    public @Nullable Cast cast(DataType source, DataType target) {
        List<DataType> pair = List.of(source, target);
        Cast declared = declaredCasts.get(pair(source, target));
        Cast known = declared != null ? declared : derivedCasts.getIfPresent(pair);
        if (known != null) {
            return known;
        }
        Cast derived = DerivedCasts.derive(source, target, this);
        return derived == null ? null : derivedCasts.get(pair, _ -> derived);
    }

    /// The casts that `pg_cast` lists.
    public Collection<Cast> declaredCasts() {
        return Collections.unmodifiableCollection(declaredCasts.values());
    }

    public Function.Scalar intrinsic(Intrinsic intrinsic) {
        return requireNonNull(intrinsics.get(intrinsic));
    }

    private Map<String, List<Function.Scalar>> operators(int operands) {
        return operands == 1 ? prefixOperators : infixOperators;
    }

    private static long pair(DataType source, DataType target) {
        return (long) source.oid() << Integer.SIZE | Integer.toUnsignedLong(target.oid());
    }

    /// Collects declarations. Declaring anything twice is an error.
    public static final class Builder {
        private final TypeRegistry types;
        private final Map<Integer, Function> functions = new HashMap<>();
        private final EnumMap<Intrinsic, Function.Scalar> intrinsics = new EnumMap<>(Intrinsic.class);
        private final Map<Long, Cast> casts = new HashMap<>();

        private Builder(TypeRegistry types) {
            this.types = types;
        }

        /// Adds the annotated methods of a class.
        public Builder scan(Class<?> declarations) {
            new Declarations(types, this).scan(declarations);
            return this;
        }

        public void add(Function function) {
            requireFirst(functions.put(function.signature().oid(), function), function);
        }

        public void add(Cast cast) {
            requireFirst(casts.put(pair(cast.source(), cast.target()), cast), cast);
        }

        void add(Intrinsic intrinsic, Function.Scalar function) {
            requireFirst(intrinsics.put(intrinsic, function), intrinsic);
        }

        public FunctionRegistry build() {
            return new FunctionRegistry(this);
        }

        private static void requireFirst(@Nullable Object earlier, Object added) {
            if (earlier != null) {
                throw new IllegalArgumentException(added + " clashes with " + earlier);
            }
        }
    }

    /// What a function has lately compiled from an argument, such as a pattern. All sessions share it.
    public <T> T compiled(Object source, Class<T> kind, Supplier<T> compiler) {
        return kind.cast(compiled.get(source, _ -> compiler.get()));
    }
}
