package rubus.executor.syntax.tree;

/// A statement that runs procedural code.
public sealed interface Invocation extends Statement {
    record Call(ValueExpression.Call call) implements Invocation {}

    record Do(String language, RoutineCommand.Body body) implements Invocation {}
}
