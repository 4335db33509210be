package rubus.executor.analysis.typing;

import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Catalog;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeCategory;
import rubus.catalog.type.builtin.Types;
import rubus.executor.function.catalog.ObjectNames;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.TypeName;
import rubus.storage.error.SqlException;

/// Looks up the names of types and collations.
public final class Names {
    /// Text sorts by code point, which is what all of these mean in UTF-8.
    private static final Set<String> COLLATIONS =
            Set.of("default", "C", "POSIX", "ucs_basic", "C.utf8", "C.UTF-8", "pg_c_utf8");

    private Names() {}

    public static SqlType type(TypeName name, Catalog catalog) {
        try {
            if (findType(name.name(), catalog) == null) {
                AbsentFeatures.refuseType(name.name());
            }
            DataType type = ObjectNames.type(catalog, name);
            DataType element = name.array() ? Objects.requireNonNull(type.elementType()) : type;
            return new SqlType(
                    type, name.modifiers().isEmpty() ? DataType.NO_TYPMOD : element.typmod(name.modifiers()));
        } catch (SqlException e) {
            throw e.at(name.position());
        }
    }

    public static @Nullable DataType findType(QualifiedName name, Catalog catalog) {
        return catalog.type(name.schema(), name.name());
    }

    public static void checkCollation(QualifiedName name, DataType type, int position) {
        DataType element = Objects.requireNonNullElse(type.baseType().elementType(), type);
        if (element.category() != TypeCategory.STRING && element != Types.UNKNOWN) {
            throw new SqlException(DATATYPE_MISMATCH, "collations are not supported by type " + type).at(position);
        }
        if (!mayBeBuiltIn(name) || !COLLATIONS.contains(name.name())) {
            throw new SqlException(UNDEFINED_OBJECT, "collation \"" + name + "\" for encoding \"UTF8\" does not exist")
                    .at(position);
        }
    }

    public static boolean mayBeBuiltIn(QualifiedName name) {
        return name.schema() == null || name.schema().equals(QualifiedName.SYSTEM_SCHEMA);
    }

    static void checkQualifiers(QualifiedName name, Catalog catalog) {
        try {
            catalog.checkDatabase(name.database(), name.toString());
            if (name.schema() != null && !mayBeBuiltIn(name)) {
                catalog.requireNamespace(name.schema());
                catalog.requireUsage(name.schema());
            }
        } catch (SqlException e) {
            throw e.at(name.position());
        }
    }
}
