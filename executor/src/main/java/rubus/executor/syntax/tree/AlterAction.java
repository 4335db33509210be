package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// One action of ALTER TABLE.
public sealed interface AlterAction {
    record AddColumn(ColumnDefinition column, boolean ifNotExists) implements AlterAction {}

    record DropColumn(String column, boolean ifExists, boolean cascade) implements AlterAction {}

    record AddConstraint(Constraint constraint) implements AlterAction {}

    record DropConstraint(String name, boolean ifExists, boolean cascade) implements AlterAction {}

    /// SET DEFAULT, or DROP DEFAULT when there is no value.
    record SetDefault(String column, @Nullable SourceExpression value) implements AlterAction {}

    /// SET NOT NULL or DROP NOT NULL.
    record SetNotNull(String column, boolean notNull) implements AlterAction {}

    record SetType(String column, TypeName type, @Nullable SourceExpression using) implements AlterAction {}

    record SetStorage(String column, String storage) implements AlterAction {}

    record SetCompression(String column, String compression) implements AlterAction {}

    record SetStatistics(String column, int target) implements AlterAction {}

    record RenameColumn(String column, String newName) implements AlterAction {}

    record RenameConstraint(String name, String newName) implements AlterAction {}

    record Rename(String newName) implements AlterAction {}

    record SetOptions(List<Option> options) implements AlterAction {}

    record ResetOptions(List<Option> options) implements AlterAction {}

    /// CLUSTER ON, or SET WITHOUT CLUSTER when there is no index.
    record ClusterOn(@Nullable String index) implements AlterAction {}
}
