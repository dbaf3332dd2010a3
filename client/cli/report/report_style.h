/* A report's style sheet: dark on a screen, and on white paper in print. */
#pragma once

#include <stdio.h>

/* One <style> element. An SVG path of the class `penN` is drawn as the run with that pen is. */
void report_style_write(FILE *file);
