package rubus.regress.fuzz;

import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/// Changed pages, given to the inspection functions. The first byte chooses the page.
final class PageTarget implements Target {
    private static final List<String> CALLS = List.of(
            "page_header(?)",
            "page_checksum(?, 0)",
            "fsm_page_contents(?)",
            "heap_page_items(?)",
            "bt_page_items(?)",
            "heap_page_item_attrs(?, 'sample', true)");

    private final Victim server;
    private final List<byte[]> pages;

    PageTarget(Victim server) {
        this.server = server;
        server.owner().query(Victim.SAMPLE_TABLE.formatted("sample", "") + """
                ; CREATE INDEX by_day ON sample (day); UPDATE sample SET name = repeat('x', 20000) WHERE id = 1;
                UPDATE sample SET name = (SELECT string_agg(md5(g::text), '') FROM generate_series(1, 400) g) WHERE id = 2""");
        server.owner().query("VACUUM sample");
        pages = Stream.of("'sample', 0", "'by_day', 1", "'by_day', 0", "'sample', 'fsm', 0")
                .map(page -> server.column("SELECT encode(get_raw_page(" + page + "), 'hex')")
                        .getFirst())
                .map(HexFormat.of()::parseHex)
                .toList();
    }

    @Override
    public List<byte[]> seeds() {
        return Target.patches(pages.size());
    }

    @Override
    public void run(byte[] input) {
        byte[] page = Target.patched(Target.choice(input, 0, pages), input);
        CALLS.forEach(call -> server.tryQuery("SELECT * FROM " + call, page));
    }
}
