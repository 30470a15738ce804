/* What trend adds to history/history.h: it finds and orders many reports, and draws them. */
#ifndef DACEY_COMMANDS_TREND_TREND_H
#define DACEY_COMMANDS_TREND_TREND_H

#include "history/history.h"

/* The default is by date too, with a warning if that is not the order given. */
typedef enum { ORDER_DATE, ORDER_GIVEN, ORDER_DEFAULT } ReportOrder;

/* A folder stands for the reports of bench in it. It gives up on a bad report. */
StoredBenches load_reports(Strings paths);

/* Oldest first. */
void order_reports(StoredBenches reports, ReportOrder order);

/* Marks the reports whose CPU or calibration is not that of the latest. */
void set_apart_other_machines(StoredBenches reports);

/* A chart for each workload, with a line for each variant that has not been removed. */
Writer write_trend_svg;

#endif
