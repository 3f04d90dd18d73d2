/* The maths library's functions differ between machines. These use only exact operations. */
#pragma once

double real_exp(double x);
double real_log(double x);
double real_log_in_base(double x, double base);
double real_pow(double x, double y);
double real_sin(double x);
double real_cos(double x);
double real_tan(double x);
double real_asin(double x);
double real_acos(double x);
double real_atan2(double y, double x);
