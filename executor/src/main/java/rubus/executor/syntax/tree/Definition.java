package rubus.executor.syntax.tree;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A statement that creates, changes or removes an object of the schema.
public sealed interface Definition extends Statement {
    /// What both forms of CREATE TABLE say about the table as a whole.
    record NewTable(
            QualifiedName name,
            Persistence persistence,
            boolean ifNotExists,
            @Nullable String accessMethod,
            List<Option> options,
            @Nullable DistributedBy distribution,
            @Nullable OnCommit onCommit) {}

    enum OnCommit {
        PRESERVE_ROWS,
        DELETE_ROWS,
        DROP
    }

    enum Persistence {
        PERMANENT,
        UNLOGGED,
        TEMPORARY
    }

    /// CREATE TABLE with its columns spelled out.
    ///
    /// @param constraints those written apart from any column
    record CreateTable(
            NewTable table,
            List<ColumnDefinition> columns,
            List<Constraint> constraints,
            List<ColumnEncoding> encodings,
            List<Like> likes,
            PartitionClauses partitions)
            implements Definition {}

    /// `LIKE table`.
    ///
    /// @param place how many columns are spelled out before it
    record Like(QualifiedName table, Set<Included> included, int place) {}

    enum Included {
        COMMENTS,
        COMPRESSION,
        CONSTRAINTS,
        DEFAULTS,
        GENERATED,
        IDENTITY,
        INDEXES,
        STATISTICS,
        STORAGE
    }

    /// `COLUMN name ENCODING (...)`, or with no name `DEFAULT COLUMN ENCODING (...)`.
    record ColumnEncoding(@Nullable String column, List<Option> options) {}

    /// CREATE TABLE AS, or SELECT INTO.
    record CreateTableAs(NewTable table, List<Identifier> columns, Query query, boolean withData)
            implements Definition {}

    /// CREATE INDEX.
    record CreateIndex(
            @Nullable String name,
            QualifiedName table,
            boolean unique,
            boolean concurrently,
            boolean ifNotExists,
            @Nullable String accessMethod,
            List<IndexPart> keys,
            IndexClauses clauses,
            @Nullable ValueExpression where)
            implements Definition {}

    /// A part of an index's key, where a plain column is a [ValueExpression.Column] of one name.
    record IndexPart(SortKey key, @Nullable QualifiedName operatorClass) {}

    /// CREATE VIEW. `WITH CHECK OPTION` arrives as the option `check_option`.
    record CreateView(
            QualifiedName name,
            Persistence persistence,
            boolean replace,
            List<Identifier> columns,
            List<Option> options,
            Query query)
            implements Definition {}

    record CreateMaterializedView(CreateTableAs contents) implements Definition {}

    record Refresh(QualifiedName name, boolean concurrently, boolean withData) implements Definition {}

    record CreateSequence(QualifiedName name, Persistence persistence, boolean ifNotExists, SequenceOptions options)
            implements Definition {}

    record AlterSequence(QualifiedName name, boolean ifExists, SequenceOptions options) implements Definition {}

    /// COMMENT ON.
    ///
    /// @param name for a column or constraint, that of its table
    /// @param member the name of the column or constraint
    /// @param text null to remove the comment
    record Comment(
            Commented kind,
            QualifiedName name,
            @Nullable String member,
            @Nullable String text) implements Definition {}

    enum Commented {
        LARGE_OBJECT,
        TABLE,
        INDEX,
        SEQUENCE,
        VIEW,
        MATERIALIZED_VIEW,
        COLUMN,
        CONSTRAINT,
        SCHEMA,
        EXTENSION,
        ROLE,
        DATABASE
    }

    /// ALTER TABLE, ALTER INDEX, or the renaming of a sequence.
    record AlterTable(ObjectKind kind, QualifiedName name, boolean ifExists, List<AlterAction> actions)
            implements Definition {}

    /// DROP.
    ///
    /// @param names unqualified for schemas and extensions
    record Drop(ObjectKind kind, List<QualifiedName> names, boolean ifExists, boolean cascade, boolean concurrently)
            implements Definition {}

    enum ObjectKind {
        TABLE,
        INDEX,
        SEQUENCE,
        VIEW,
        MATERIALIZED_VIEW,
        SCHEMA,
        EXTENSION;

        @Override
        public String toString() {
            return name().replace('_', ' ');
        }
    }

    record OfType(TypeStatement statement) implements Definition {}

    record Truncate(List<QualifiedName> tables, boolean restartIdentity, boolean cascade) implements Definition {}

    record OfTrigger(TriggerCommand command) implements Definition {}

    record OfRoutine(RoutineCommand command) implements Definition {}

    record RenameSchema(String name, String newName) implements Definition {}

    /// CREATE SCHEMA.
    ///
    /// @param name null for that of the owner
    /// @param owner null for the current role
    record CreateSchema(@Nullable String name, @Nullable RoleName owner, boolean ifNotExists, List<Definition> elements)
            implements Definition {}

    record CreateExtension(
            String name,
            boolean ifNotExists,
            @Nullable String schema,
            @Nullable String version) implements Definition {}
}
