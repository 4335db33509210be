package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A statement about an enum, a domain or a composite type.
public sealed interface TypeStatement {
    /// The word with which the statement calls its object.
    enum Noun {
        TYPE,
        DOMAIN
    }

    /// The command tag.
    default String tag() {
        return switch (this) {
            case CreateEnum _, CreateComposite _ -> "CREATE TYPE";
            case CreateDomain _ -> "CREATE DOMAIN";
            case Alter alter -> "ALTER " + alter.noun;
            case Drop drop -> "DROP " + drop.noun;
            case Comment _ -> "COMMENT";
        };
    }

    record CreateEnum(QualifiedName name, List<String> labels) implements TypeStatement {}

    record CreateComposite(QualifiedName name, List<Attribute> attributes) implements TypeStatement {}

    record Attribute(String name, TypeName type, @Nullable QualifiedName collation) {}

    record CreateDomain(
            QualifiedName name, TypeName base, @Nullable QualifiedName collation, List<DomainChange> clauses)
            implements TypeStatement {}

    record Alter(Noun noun, QualifiedName name, List<Change> changes) implements TypeStatement {}

    record Drop(Noun noun, List<TypeName> names, boolean ifExists, boolean cascade) implements TypeStatement {}

    /// COMMENT ON a type, or on a domain's constraint.
    record Comment(
            Noun noun,
            TypeName name,
            @Nullable String constraint,
            @Nullable String text) implements TypeStatement {}

    sealed interface Change {}

    record Rename(String name) implements Change {}

    record SetSchema(String schema) implements Change {}

    sealed interface EnumChange extends Change {}

    /// ADD VALUE, at the end unless it has a neighbour.
    record AddLabel(
            String label, boolean ifNotExists, @Nullable String neighbour, boolean before) implements EnumChange {}

    record RenameLabel(String label, String name) implements EnumChange {}

    sealed interface DomainChange extends Change {}

    record SetDefault(@Nullable ValueExpression value) implements DomainChange {}

    record SetNotNull(boolean required) implements DomainChange {}

    record AddCheck(@Nullable String name, ValueExpression condition, boolean notValid) implements DomainChange {}

    record DropCheck(String name, boolean ifExists) implements DomainChange {}

    record RenameCheck(String check, String name) implements DomainChange {}

    record ValidateCheck(String name) implements DomainChange {}

    sealed interface AttributeChange extends Change {}

    record AddAttribute(Attribute attribute) implements AttributeChange {}

    record DropAttribute(String name, boolean ifExists, boolean cascade) implements AttributeChange {}

    record RetypeAttribute(Attribute attribute) implements AttributeChange {}

    record RenameAttribute(String attribute, String name) implements AttributeChange {}
}
