package rubus.executor.function.string;

import static rubus.catalog.function.Volatility.STABLE;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.Keywords;
import rubus.storage.vector.BytesBuilder;

/// Makes values and names safe to put into SQL text.
public final class Quoting {
    private Quoting() {}

    @ScalarFunction(name = "quote_ident", arguments = "text", returns = "text")
    static String identifier(String name) {
        return Keywords.quoteIdentifier(name);
    }

    @ScalarFunction(name = "quote_literal", arguments = "text", returns = "text")
    static String literal(String text) {
        return (text.contains("\\") ? "E'" : "'") + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    @ScalarFunction(name = "quote_literal", arguments = "anyelement", returns = "text", volatility = STABLE)
    static String valueLiteral(AnyValue value, FunctionContext context) {
        BytesBuilder text = new BytesBuilder();
        Concatenation.appendAsText(text, value, context);
        return literal(text.toString());
    }

    @ScalarFunction(name = "quote_nullable", arguments = "text", returns = "text")
    static String nullable(@Nullable String text) {
        return text == null ? "NULL" : literal(text);
    }

    @ScalarFunction(name = "quote_nullable", arguments = "anyelement", returns = "text", volatility = STABLE)
    static String nullableValue(@Nullable AnyValue value, FunctionContext context) {
        return value == null || value.isNull() ? nullable(null) : valueLiteral(value, context);
    }
}
