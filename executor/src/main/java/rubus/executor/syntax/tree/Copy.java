package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// COPY. A null file means the client: STDIN or STDOUT.
public sealed interface Copy extends Statement {
    @Nullable
    String file();

    List<Option> options();

    record From(
            QualifiedName table,
            List<Identifier> columns,
            @Nullable String file,
            List<Option> options,
            @Nullable ValueExpression where)
            implements Copy {}

    record TableTo(
            QualifiedName table,
            List<Identifier> columns,
            @Nullable String file,
            List<Option> options) implements Copy {}

    record QueryTo(Plannable query, @Nullable String file, List<Option> options) implements Copy {}
}
