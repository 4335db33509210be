package rubus.executor.operator;

import java.util.ArrayList;
import java.util.List;
import rubus.storage.error.Cancellation;

/// A pipeline under construction, and the layout of the batches at its end so far.
final class Assembly {
    private final Source source;
    private final Cancellation cancellation;
    private final List<Operator> operators = new ArrayList<>();
    private Layout layout;

    Assembly(Source source, Layout layout, Cancellation cancellation) {
        this.source = source;
        this.layout = layout;
        this.cancellation = cancellation;
    }

    Source source() {
        return source;
    }

    Layout layout() {
        return layout;
    }

    Assembly then(Operator operator, Layout output) {
        operators.add(operator);
        layout = output;
        return this;
    }

    Assembly then(Operator operator) {
        return then(operator, layout);
    }

    Pipeline toPipeline() {
        return new Pipeline(source, operators, cancellation);
    }
}
