package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Timing;
import rubus.catalog.schema.TriggerDescriptor;

/// One action of ALTER TABLE.
public sealed interface AlterAction {
    record AddColumn(ColumnDefinition column, boolean ifNotExists) implements AlterAction {}

    record DropColumn(String column, boolean ifExists, boolean cascade) implements AlterAction {}

    record AddConstraint(Constraint constraint) implements AlterAction {}

    record DropConstraint(String name, boolean ifExists, boolean cascade) implements AlterAction {}

    record ValidateConstraint(String name) implements AlterAction {}

    record AlterConstraint(String name, Timing timing) implements AlterAction {}

    record AddIdentity(String column, ColumnDefinition.Identity identity) implements AlterAction {}

    /// Changes an identity column and its sequence.
    ///
    /// @param always null to leave that as it is
    record AlterIdentity(String column, @Nullable Boolean always, SequenceOptions options) implements AlterAction {}

    record DropIdentity(String column, boolean ifExists) implements AlterAction {}

    /// SET DEFAULT, or DROP DEFAULT when there is no value.
    record SetDefault(String column, @Nullable ValueExpression value) implements AlterAction {}

    /// SET NOT NULL or DROP NOT NULL.
    record SetNotNull(String column, boolean notNull) implements AlterAction {}

    record SetType(
            String column,
            TypeName type,
            @Nullable QualifiedName collation,
            @Nullable ValueExpression using) implements AlterAction {}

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

    /// SET ACCESS METHOD.
    ///
    /// @param method null for DEFAULT
    record SetAccessMethod(@Nullable String method, List<Option> options) implements AlterAction {}

    /// SET DISTRIBUTED, or `SET WITH (reorganize = ...)` with or without it.
    record SetDistribution(@Nullable DistributedBy distribution, List<Option> options) implements AlterAction {}

    record DropExpression(String column, boolean ifExists) implements AlterAction {}

    record SetEncoding(String column, List<Option> options) implements AlterAction {}

    /// `ALTER COLUMN ... SET (...)`, or `RESET`.
    record SetColumnOptions(String column, List<Option> options, boolean reset) implements AlterAction {}

    /// ATTACH PARTITION.
    ///
    /// @param bound null for an index
    record AttachPartition(QualifiedName partition, PartitionClauses.@Nullable Bound bound) implements AlterAction {}

    record DetachPartition(QualifiedName partition, boolean concurrently) implements AlterAction {}

    record SetSchema(String schema) implements AlterAction {}

    record SetLogged(boolean logged) implements AlterAction {}

    /// An action such as `SET WITHOUT OIDS` or `SET TABLESPACE pg_default`, which asks for what is always so.
    record Nothing() implements AlterAction {}

    /// ENABLE or DISABLE TRIGGER.
    ///
    /// @param name null for ALL and USER
    /// @param includesInternal whether it is ALL
    record SwitchTriggers(
            TriggerDescriptor.Firing firing, @Nullable String name, boolean includesInternal) implements AlterAction {}

    record SetOwner(RoleName owner) implements AlterAction {}

    record SetExpression(String column, ValueExpression value) implements AlterAction {}
}
