/* The pages of stored heats and cups. */
#pragma once

#include "server/http/page.h"

/* /results: the heats, newest first. */
HttpReply results_page(const WebPage *page);
/* /results/CUP, with its standings, and /results/CUP/HEAT. */
HttpReply results_cup_page(const WebPage *page);
