package rubus.catalog.type.datetime;

import static java.util.stream.Collectors.toUnmodifiableMap;

import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The time zone abbreviations that input may use. Where one has several meanings, it has PostgreSQL's default.
final class ZoneAbbreviations {
    private static final String TABLE = """
            -11:00 NUT
            -10:00 CKT HST TAHT
            -09:30 MART
            -09:00 AKST GAMT
            -08:00 AKDT PST
            -07:00 MST PDT
            -06:00 CST GALT MDT
            -05:00 ACT CDT COT EASST EAST EST PET
            -04:00 AMT AST BOT EDT GYT VET
            -03:30 NFT NST
            -03:00 ADT ARST ART BRA BRT CLST CLT FKST FKT GFT PMST PYST PYT UYT WGT
            -02:30 NDT
            -02:00 BRST FNT PMDT UYST WGST
            -01:00 AZOT EGT FNST
            +00:00 AZOST EGST GMT UCT UT UTC WET Z ZULU
            +01:00 BST CET MET MEZ WAT WETDST
            +02:00 BDST CEST CETDST EET IST MEST MESZ METDST SAST
            +03:00 EAT EEST EETDST FET IDT MSK VOLT
            +03:30 IRT
            +04:00 AMST AZST AZT GEST GET MSD MUT RET SCT
            +04:30 AFT
            +05:00 MAWT MUST MVT PKT TFT TJT TMT UZT YEKT
            +05:30 LKT
            +05:45 NPT
            +06:00 ALMT BDT BTT IOT KGST KGT OMSST OMST PKST UZST XJT YEKST
            +06:30 MMT
            +07:00 ALMST CXT DAVT ICT KRAST KRAT NOVST NOVT WAST
            +08:00 AWST BNT BORT CCT HKT IRKST IRKT MYT PHT SGT ULAT WADT
            +08:45 ACWST
            +09:00 AWSST JAYT JST KST PWT ULAST WDT YAKST YAKT
            +09:30 ACST CAST
            +10:00 AEST CHUT DDUT KDT LIGT MPT PGT TRUT VLAST VLAT YAPT
            +10:30 ACDT ACSST CADT LHST SADT
            +11:00 AEDT AESST KOST LHDT MAGST MAGT PONT VUT
            +12:00 ANAST ANAT FJT GILT MHT NZST NZT PETST PETT TVT WAKT WFT
            +12:45 CHAST
            +13:00 FJST NZDT TKT TOT
            +13:45 CHADT
            +14:00 LINT
            """;

    private static final Map<String, ZoneOffset> OFFSETS = TABLE.lines()
            .map(line -> line.split(" "))
            .flatMap(words -> Stream.of(words).skip(1).map(name -> Map.entry(name, ZoneOffset.of(words[0]))))
            .collect(toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private ZoneAbbreviations() {}

    static @Nullable ZoneOffset find(String abbreviation) {
        return OFFSETS.get(abbreviation.toUpperCase(Locale.ROOT));
    }
}
