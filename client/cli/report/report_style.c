#include "client/cli/report/report_style.h"

#include "client/cli/report/report_run.h"

/* A course's picture is dark on paper too. */
static const char colours[] =
    ":root,.route{--page:#0d1029;--card:#14183a;--rule:#2a2f5c;--ink:#faf6ee;--muted:#b2b4ce;"
    "--good:#48debe;--bad:#ff7c84;--c0:#ffc840;--c1:#62b0ff;--c2:#ff86be;--c3:#88e68c;"
    "--c4:#c49cff;--c5:#ff9350;--c6:#faf6ee;--c7:#58e0f0;color-scheme:dark}\n"
    "@media print{:root{--page:#fff;--card:#fff;--rule:#ccd;--ink:#000;--muted:#445;"
    "--good:#087a62;--bad:#c01828;--c0:#b86e00;--c1:#1560c0;--c2:#c82878;--c3:#4a8a10;"
    "--c4:#7040c0;--c5:#803010;--c6:#000;--c7:#0090b0;color-scheme:light}}\n";

static const char page[] =
    "body{margin:0 auto;padding:32px 20px;max-width:1060px;background:var(--page);"
    "color:var(--ink);font:15px/1.45 system-ui,sans-serif;print-color-adjust:exact}\n"
    "h1{margin:0;font-size:34px}h2{margin:28px 0 0;font-size:22px}h3{margin:0;font-size:18px}\n"
    "h1,h2,p,.name{overflow-wrap:anywhere}h2,h3,h2+p,h3+p{break-after:avoid}\n"
    "p{margin:2px 0 8px;color:var(--muted)}footer{font-size:13px}\n"
    "section,dl div{background:var(--card);border-radius:12px;padding:14px 18px}\n"
    "section{margin:14px 0;overflow-x:auto;break-inside:avoid}section.long{break-inside:auto}\n"
    "dl{display:flex;flex-wrap:wrap;gap:14px;margin:18px 0 8px}dl div{flex:1;white-space:nowrap}\n"
    "dt{color:var(--muted);font-size:13px}dd{margin:0;font-size:28px;font-weight:bold}\n"
    "table{width:100%;border-collapse:collapse;font-variant-numeric:tabular-nums}\n"
    "td,th{padding:6px 10px;text-align:right;white-space:nowrap}\n"
    "tr{break-inside:avoid}tr+tr{border-top:1px solid var(--rule)}\n"
    "th{color:var(--muted);font-size:13px}th:first-child{text-align:left}\n"
    ".words{text-align:left;white-space:normal}.total{font-weight:bold}.limit{font-style:italic}\n"
    ".good{color:var(--good)}.bad{color:var(--bad)}.none{color:var(--muted)}\n"
    ".runs tbody{break-inside:avoid}.runs tr+tr{border:0}.runs .words{color:var(--ink);"
    "font-size:15px;padding-bottom:0;border-top:1px solid var(--rule)}\n"
    ".sample{width:26px;height:12px;margin-right:6px}.sample path{stroke-width:3}\n"
    ".key{display:flex;flex-wrap:wrap;gap:0 16px;font-size:13px}\n";

/* Figures place their text in percentages, so that it keeps its size as they shrink. */
static const char figures[] =
    "svg{overflow:visible}.figure{display:block;width:100%}\n"
    "svg path{vector-effect:non-scaling-stroke;stroke-linejoin:round}\n"
    ".plot{padding:22px 12px 42px 52px}.plot .figure{height:170px}\n"
    ".plot.square{max-width:380px;margin:auto}.square .figure{height:auto;aspect-ratio:1}\n"
    ".plot text{fill:var(--muted);font-size:12px;text-anchor:middle}.plot .y{text-anchor:end}\n"
    ".plot path{fill:none;stroke-width:1.5}.square path{stroke-width:1}\n"
    ".plot line{stroke:var(--rule)}.plot .mark{stroke:var(--muted);stroke-dasharray:2 4}\n"
    ".plot line.alarm{stroke:var(--bad)}.plot text.alarm{fill:var(--bad)}\n"
    ".route{background:#14183a;border-radius:8px;margin:6px auto 0;padding:30px 0 8px;"
    "break-inside:avoid}.route+.route{border-top:1px solid #2a2f5c}\n"
    ".route .figure{margin:auto}.route .drawing{overflow:hidden}\n"
    ".speeds{display:inline-block;width:120px;height:8px;margin:0 6px;border-radius:4px;"
    "background:linear-gradient(90deg,#425fff,#42fad5,#6cfa42,#facc42)}\n";

static const char media[] =
    "@media screen and (max-width:700px){body{padding:16px 8px}h1{font-size:26px}"
    "section,dl div{padding:10px}dl{gap:8px}dd{font-size:22px}table{font-size:13px}"
    "td,th{padding:5px 3px}th{font-size:12px}.wide{display:none}}\n"
    "@page{margin:14mm}\n"
    "@media print{body{padding:0;font-size:10pt}section,dl div{padding:0;overflow:visible}"
    "td,th{padding:2px 8px}.plot .figure{height:130px}.square .figure{height:auto}}\n";

void report_style_write(FILE *file)
{
    enum { COLOURS = 8 };
    static const char *const patterns[REPORT_RUNS_MAX / COLOURS] = {"none", "7 3", "2 3",
                                                                    "9 3 2 3"};
    fprintf(file, "<style>\n%s%s%s%s", colours, page, figures, media);
    for (int pen = 0; pen < REPORT_RUNS_MAX; pen++)
        fprintf(file, ".pen%d{stroke:var(--c%d);stroke-dasharray:%s}", pen, pen % COLOURS,
                patterns[pen / COLOURS]);
    fprintf(file, ".pen%d{stroke:var(--good);opacity:.7}\n</style>\n", PILOT_PEN);
}
