:- module(htmlqs_unit_table, [unit_size/4, unit_name/2]).
:- encoding(utf8).

/** <module> Units of measure

Names are in lower case, without accents or full stops.
Written by scripts/value_tables.py from Pint and CLDR. Change that script, and not this file.
*/

%!  unit_size(?Symbol, ?Kind, ?Degree, ?Size) is nondet.
%
%   An area is a length of Degree 2. Size is in Pint's root unit, or else bytes.

unit_size('µm', length, 1, 1r1000000). unit_size(mm, length, 1, 1r1000).
unit_size(cm, length, 1, 1r100). unit_size(dm, length, 1, 1r10). unit_size(m, length, 1, 1).
unit_size(km, length, 1, 1000). unit_size(in, length, 1, 127r5000).
unit_size(ft, length, 1, 381r1250). unit_size(yd, length, 1, 1143r1250).
unit_size(mi, length, 1, 201168r125). unit_size(nmi, length, 1, 1852).
unit_size(ha, length, 2, 10000). unit_size(acres, length, 2, 316160658r78125).
unit_size('m²', length, 2, 1). unit_size('km²', length, 2, 1000000).
unit_size('ft²', length, 2, 145161r1562500). unit_size('mi²', length, 2, 40468564224r15625).
unit_size(ml, length, 3, 1r1000000). unit_size(cl, length, 3, 1r100000).
unit_size(dl, length, 3, 1r10000). unit_size(l, length, 3, 1r1000). unit_size(hl, length, 3, 1r10).
unit_size('m³', length, 3, 1). unit_size(tsp, length, 3, 157725491r32000000000000).
unit_size(tbsp, length, 3, 473176473r32000000000000).
unit_size('fl oz', length, 3, 473176473r16000000000000).
unit_size(cups, length, 3, 473176473r2000000000000).
unit_size(pints, length, 3, 473176473r1000000000000).
unit_size(qt, length, 3, 473176473r500000000000). unit_size(gal, length, 3, 473176473r125000000000).
unit_size('imp gal', length, 3, 454609r100000000).
unit_size(bbl, length, 3, 9936705933r62500000000). unit_size('µg', mass, 1, 1r1000000).
unit_size(mg, mass, 1, 1r1000). unit_size(g, mass, 1, 1). unit_size(kg, mass, 1, 1000).
unit_size(t, mass, 1, 1000000). unit_size(oz, mass, 1, 45359237r1600000).
unit_size(lb, mass, 1, 45359237r100000). unit_size(st, mass, 1, 317514659r50000).
unit_size('short tons', mass, 1, 45359237r50). unit_size('long tons', mass, 1, 635029318r625).
unit_size(ms, duration, 1, 1r1000). unit_size(s, duration, 1, 1). unit_size(min, duration, 1, 60).
unit_size(h, duration, 1, 3600). unit_size(days, duration, 1, 86400).
unit_size(weeks, duration, 1, 604800). unit_size(months, duration, 1, 2629800).
unit_size(years, duration, 1, 31557600). unit_size('B', data, 1, 1). unit_size('kB', data, 1, 1000).
unit_size('MB', data, 1, 1000000). unit_size('GB', data, 1, 1000000000).
unit_size('TB', data, 1, 1000000000000). unit_size('PB', data, 1, 1000000000000000).
unit_size('KiB', data, 1, 1024). unit_size('MiB', data, 1, 1048576).
unit_size('GiB', data, 1, 1073741824). unit_size('TiB', data, 1, 1099511627776).
unit_size(bits, data, 1, 1r8). unit_size(kbit, data, 1, 125). unit_size('Mbit', data, 1, 125000).
unit_size('Gbit', data, 1, 125000000). unit_size('Wh', energy, 1, 3600000).
unit_size('kWh', energy, 1, 3600000000). unit_size('MWh', energy, 1, 3600000000000).
unit_size('GWh', energy, 1, 3600000000000000). unit_size('TWh', energy, 1, 3600000000000000000).
unit_size('kJ', energy, 1, 1000000). unit_size(kcal, energy, 1, 4184000).
unit_size('W', power, 1, 1000). unit_size('kW', power, 1, 1000000).
unit_size('MW', power, 1, 1000000000). unit_size('GW', power, 1, 1000000000000).
unit_size(hp, power, 1, 37284993579113511r50000000000). unit_size('Hz', frequency, 1, 1).
unit_size('kHz', frequency, 1, 1000). unit_size('MHz', frequency, 1, 1000000).
unit_size('GHz', frequency, 1, 1000000000). unit_size('%', share, 1, 1r100).
unit_size('‰', share, 1, 1r1000).

%!  unit_name(?Name, ?Symbol) is nondet.

unit_name('"', in). unit_name('%', '%'). unit_name('\'', ft). unit_name('\'\'', in).
unit_name(acre, acres). unit_name(acres, acres). unit_name(acri, acres). unit_name(acro, acres).
unit_name(akr, acres). unit_name(akra, acres). unit_name(akrow, acres). unit_name(akry, acres).
unit_name(anni, years). unit_name(anno, years). unit_name(ano, years). unit_name(anos, years).
unit_name(ans, years). unit_name(b, 'B'). unit_name(bajt, 'B'). unit_name(bajta, 'B').
unit_name(bajtow, 'B'). unit_name(bajty, 'B'). unit_name(baril, bbl). unit_name(barile, bbl).
unit_name(barili, bbl). unit_name(barils, bbl). unit_name(barrel, bbl). unit_name(barrels, bbl).
unit_name(barril, bbl). unit_name(barriles, bbl). unit_name(barris, bbl). unit_name('baryłek', bbl).
unit_name('baryłka', bbl). unit_name('baryłki', bbl). unit_name(bbl, bbl). unit_name(bit, bits).
unit_name(bita, bits). unit_name(bitow, bits). unit_name(bits, bits). unit_name(bity, bits).
unit_name(byte, 'B'). unit_name(bytes, 'B'). unit_name(cala, in). unit_name(cale, in).
unit_name(cali, in). unit_name(cc, ml). unit_name(cda, tbsp). unit_name(cdta, tsp).
unit_name(centiliter, cl). unit_name(centiliters, cl). unit_name(centilitre, cl).
unit_name(centilitres, cl). unit_name(centilitri, cl). unit_name(centilitro, cl).
unit_name(centilitros, cl). unit_name(centimeter, cm). unit_name(centimeters, cm).
unit_name(centimetre, cm). unit_name(centimetres, cm). unit_name(centimetri, cm).
unit_name(centimetro, cm). unit_name(centimetros, cm). unit_name(centylitr, cl).
unit_name(centylitra, cl). unit_name(centylitrow, cl). unit_name(centylitry, cl).
unit_name(centymetr, cm). unit_name(centymetra, cm). unit_name(centymetrow, cm).
unit_name(centymetry, cm). unit_name(chilocaloria, kcal). unit_name(chilocalorie, kcal).
unit_name(chilogrammi, kg). unit_name(chilogrammo, kg). unit_name(chilometri, km).
unit_name(chilometro, km). unit_name(chilowattora, 'kWh'). unit_name(cl, cl). unit_name(cm, cm).
unit_name(cuarto, qt). unit_name(cuartos, qt). unit_name('cubic meter', 'm³').
unit_name('cubic meters', 'm³'). unit_name('cubic metre', 'm³'). unit_name('cubic metres', 'm³').
unit_name(cucharada, tbsp). unit_name(cucharadas, tbsp). unit_name(cucharadita, tsp).
unit_name(cucharaditas, tsp). unit_name(cup, cups). unit_name(cups, cups). unit_name(d, days).
unit_name(dagen, days). unit_name(day, days). unit_name(days, days). unit_name(deciliter, dl).
unit_name(deciliters, dl). unit_name(decilitre, dl). unit_name(decilitres, dl).
unit_name(decilitri, dl). unit_name(decilitro, dl). unit_name(decilitros, dl).
unit_name(decimeter, dm). unit_name(decimeters, dm). unit_name(decimetre, dm).
unit_name(decimetres, dm). unit_name(decimetri, dm). unit_name(decimetro, dm).
unit_name(decimetros, dm). unit_name(decylitr, dl). unit_name(decylitra, dl).
unit_name(decylitrow, dl). unit_name(decylitry, dl). unit_name(decymetr, dm).
unit_name(decymetra, dm). unit_name(decymetrow, dm). unit_name(decymetry, dm).
unit_name(deziliter, dl). unit_name(dezimeter, dm). unit_name(dia, days). unit_name(dias, days).
unit_name(dl, dl). unit_name(dm, dm). unit_name(dni, days). unit_name(dnia, days).
unit_name(dygn, days). unit_name(dzien, days). unit_name(eetlepel, tbsp).
unit_name(eetlepels, tbsp). unit_name(essloffel, tbsp). unit_name(ettari, ha).
unit_name(ettaro, ha). unit_name(ettolitri, hl). unit_name(ettolitro, hl). unit_name(feet, ft).
unit_name('fl oz', 'fl oz'). unit_name(floz, 'fl oz'). unit_name('fluid ounce', 'fl oz').
unit_name('fluid ounces', 'fl oz'). unit_name(flussigunze, 'fl oz').
unit_name(flussigunzen, 'fl oz'). unit_name(foot, ft). unit_name(fot, ft). unit_name(ft, ft).
unit_name('ft²', 'ft²'). unit_name(funt, lb). unit_name(funta, lb). unit_name(funtow, lb).
unit_name(funty, lb). unit_name(fuss, ft). unit_name(g, g). unit_name(gal, gal).
unit_name('gal imp', 'imp gal'). unit_name(galao, gal). unit_name(gallon, gal).
unit_name(gallone, gal). unit_name(gallonen, gal). unit_name(galloni, gal). unit_name(gallons, gal).
unit_name(galoes, gal). unit_name(galon, gal). unit_name(galones, gal). unit_name(gb, 'GB').
unit_name(gbit, 'Gbit'). unit_name(ghz, 'GHz'). unit_name(gib, 'GiB'). unit_name(gigabajt, 'GB').
unit_name(gigabajta, 'GB'). unit_name(gigabajtow, 'GB'). unit_name(gigabajty, 'GB').
unit_name(gigabit, 'Gbit'). unit_name(gigabita, 'Gbit'). unit_name(gigabitow, 'Gbit').
unit_name(gigabits, 'Gbit'). unit_name(gigabity, 'Gbit'). unit_name(gigabyte, 'GB').
unit_name(gigabytes, 'GB'). unit_name(gigaherc, 'GHz'). unit_name(gigaherca, 'GHz').
unit_name(gigaherce, 'GHz'). unit_name(gigahercio, 'GHz'). unit_name(gigahercios, 'GHz').
unit_name(gigahercow, 'GHz'). unit_name(gigahertz, 'GHz'). unit_name(gigaoctet, 'GB').
unit_name(gigaoctets, 'GB'). unit_name(gigavatio, 'GW'). unit_name(gigavatios, 'GW').
unit_name(gigawat, 'GW'). unit_name(gigawata, 'GW'). unit_name(gigawatow, 'GW').
unit_name(gigawatt, 'GW'). unit_name(gigawatts, 'GW'). unit_name(gigawaty, 'GW').
unit_name(giorni, days). unit_name(giorno, days). unit_name(gm, g). unit_name(godz, h).
unit_name(godzin, h). unit_name(godzina, h). unit_name(godziny, h). unit_name(gr, g).
unit_name(gram, g). unit_name(grama, g). unit_name(gramas, g). unit_name(gramm, g).
unit_name(gramme, g). unit_name(grammes, g). unit_name(grammi, g). unit_name(grammo, g).
unit_name(gramo, g). unit_name(gramos, g). unit_name(gramow, g). unit_name(grams, g).
unit_name(gramy, g). unit_name(gw, 'GW'). unit_name(gwh, 'GWh'). unit_name(h, h). unit_name(ha, ha).
unit_name(hastkraft, hp). unit_name(hastkrafter, hp). unit_name(hectare, ha).
unit_name(hectarea, ha). unit_name(hectareas, ha). unit_name(hectares, ha).
unit_name(hectoliter, hl). unit_name(hectoliters, hl). unit_name(hectolitre, hl).
unit_name(hectolitres, hl). unit_name(hectolitro, hl). unit_name(hectolitros, hl).
unit_name(hektar, ha). unit_name(hektara, ha). unit_name(hektarow, ha). unit_name(hektary, ha).
unit_name(hektoliter, hl). unit_name(hektolitr, hl). unit_name(hektolitra, hl).
unit_name(hektolitrow, hl). unit_name(hektolitry, hl). unit_name(herc, 'Hz').
unit_name(herca, 'Hz'). unit_name(herce, 'Hz'). unit_name(hercio, 'Hz'). unit_name(hercios, 'Hz').
unit_name(hercow, 'Hz'). unit_name(hertz, 'Hz'). unit_name(heure, h). unit_name(heures, h).
unit_name(hl, hl). unit_name(hora, h). unit_name(horas, h). unit_name(horsepower, hp).
unit_name(hour, h). unit_name(hours, h). unit_name(hp, hp). unit_name(hr, h). unit_name(hrs, h).
unit_name(hz, 'Hz'). unit_name(iarda, yd). unit_name(iarde, yd). unit_name('imp gal', 'imp gal').
unit_name('imp gallon', 'imp gal'). unit_name('imp gallons', 'imp gal'). unit_name(in, in).
unit_name(inch, in). unit_name(inches, in). unit_name(jaar, years). unit_name(jahr, years).
unit_name(jahre, years). unit_name(jard, yd). unit_name(jarda, yd). unit_name(jardas, yd).
unit_name(jardow, yd). unit_name(jardy, yd). unit_name(jour, days). unit_name(jours, days).
unit_name(kamien, st). unit_name(kamieni, st). unit_name(kamienia, st). unit_name(kamienie, st).
unit_name(kb, 'kB'). unit_name(kbit, kbit). unit_name(kcal, kcal). unit_name(kg, kg).
unit_name(kgs, kg). unit_name(khz, 'kHz'). unit_name(kib, 'KiB'). unit_name(kilo, kg).
unit_name(kilobajt, 'kB'). unit_name(kilobajta, 'kB'). unit_name(kilobajtow, 'kB').
unit_name(kilobajty, 'kB'). unit_name(kilobit, kbit). unit_name(kilobita, kbit).
unit_name(kilobitow, kbit). unit_name(kilobits, kbit). unit_name(kilobity, kbit).
unit_name(kilobyte, 'kB'). unit_name(kilobytes, 'kB'). unit_name(kilocaloria, kcal).
unit_name(kilocalorias, kcal). unit_name(kilocalorie, kcal). unit_name(kilocalorieen, kcal).
unit_name(kilocalories, kcal). unit_name(kilodzul, 'kJ'). unit_name(kilodzula, 'kJ').
unit_name(kilodzule, 'kJ'). unit_name(kilodzuli, 'kJ'). unit_name(kilogram, kg).
unit_name(kilograma, kg). unit_name(kilogramm, kg). unit_name(kilogramme, kg).
unit_name(kilogrammes, kg). unit_name(kilogramo, kg). unit_name(kilogramos, kg).
unit_name(kilogramow, kg). unit_name(kilograms, kg). unit_name(kilogramy, kg).
unit_name(kiloherc, 'kHz'). unit_name(kiloherca, 'kHz'). unit_name(kiloherce, 'kHz').
unit_name(kilohercio, 'kHz'). unit_name(kilohercios, 'kHz'). unit_name(kilohercow, 'kHz').
unit_name(kilohertz, 'kHz'). unit_name(kilojoule, 'kJ'). unit_name(kilojoules, 'kJ').
unit_name(kilojulio, 'kJ'). unit_name(kilojulios, 'kJ'). unit_name(kilokalori, kcal).
unit_name(kilokaloria, kcal). unit_name(kilokalorie, kcal). unit_name(kilokalorien, kcal).
unit_name(kilokalorier, kcal). unit_name(kilokalorii, kcal). unit_name(kilometer, km).
unit_name(kilometers, km). unit_name(kilometr, km). unit_name(kilometra, km).
unit_name(kilometre, km). unit_name(kilometres, km). unit_name(kilometro, km).
unit_name(kilometros, km). unit_name(kilometrow, km). unit_name(kilometry, km).
unit_name(kilooctet, 'kB'). unit_name(kilooctets, 'kB'). unit_name(kilos, kg).
unit_name(kilovatio, 'kW'). unit_name(kilovatios, 'kW'). unit_name(kilowat, 'kW').
unit_name(kilowata, 'kW'). unit_name(kilowatogodzin, 'kWh'). unit_name(kilowatogodzina, 'kWh').
unit_name(kilowatogodziny, 'kWh'). unit_name(kilowatow, 'kW'). unit_name(kilowatt, 'kW').
unit_name('kilowatt hour', 'kWh'). unit_name('kilowatt-hour', 'kWh').
unit_name('kilowatt-hours', 'kWh'). unit_name(kilowattimmar, 'kWh'). unit_name(kilowattimme, 'kWh').
unit_name(kilowatts, 'kW'). unit_name(kilowattstunde, 'kWh'). unit_name(kilowattstunden, 'kWh').
unit_name(kilowattuur, 'kWh'). unit_name(kilowaty, 'kW'). unit_name(kj, 'kJ'). unit_name(km, km).
unit_name(kms, km). unit_name('km²', 'km²'). unit_name(ko, 'kB'). unit_name(kopp, cups).
unit_name(koppar, cups). unit_name(kubikmeter, 'm³'). unit_name(kvadratfot, 'ft²').
unit_name(kvadratkilometer, 'km²'). unit_name(kvadratmeter, 'm²'). unit_name(kvadratmile, 'mi²').
unit_name(kvfot, 'ft²'). unit_name(kvmile, 'mi²'). unit_name(kw, 'kW'). unit_name(kwh, 'kWh').
unit_name(l, l). unit_name(lata, years). unit_name(lb, lb). unit_name(lbs, lb).
unit_name(libbra, lb). unit_name(libbre, lb). unit_name(libra, lb). unit_name(libras, lb).
unit_name(liter, l). unit_name(liters, l). unit_name(litr, l). unit_name(litra, l).
unit_name(litre, l). unit_name(litres, l). unit_name(litri, l). unit_name(litro, l).
unit_name(litros, l). unit_name(litrow, l). unit_name(litry, l). unit_name(livre, lb).
unit_name(livres, lb). unit_name('long ton', 'long tons'). unit_name('long tons', 'long tons').
unit_name(ltr, l). unit_name(m, m). unit_name(maand, months). unit_name(maanden, months).
unit_name(manad, months). unit_name(manader, months). unit_name(matsked, tbsp).
unit_name(matskedar, tbsp). unit_name(mb, 'MB'). unit_name(mbit, 'Mbit'). unit_name(mcg, 'µg').
unit_name(megabajt, 'MB'). unit_name(megabajta, 'MB'). unit_name(megabajtow, 'MB').
unit_name(megabajty, 'MB'). unit_name(megabit, 'Mbit'). unit_name(megabita, 'Mbit').
unit_name(megabitow, 'Mbit'). unit_name(megabits, 'Mbit'). unit_name(megabity, 'Mbit').
unit_name(megabyte, 'MB'). unit_name(megabytes, 'MB'). unit_name(megaherc, 'MHz').
unit_name(megaherca, 'MHz'). unit_name(megaherce, 'MHz'). unit_name(megahercio, 'MHz').
unit_name(megahercios, 'MHz'). unit_name(megahercow, 'MHz'). unit_name(megahertz, 'MHz').
unit_name(megaoctet, 'MB'). unit_name(megaoctets, 'MB'). unit_name(megavatio, 'MW').
unit_name(megavatios, 'MW'). unit_name(megawat, 'MW'). unit_name(megawata, 'MW').
unit_name(megawatow, 'MW'). unit_name(megawatt, 'MW'). unit_name(megawatts, 'MW').
unit_name(megawaty, 'MW'). unit_name(meile, mi). unit_name(meilen, mi). unit_name(mes, months).
unit_name(mese, months). unit_name(meses, months). unit_name(mesi, months). unit_name(meter, m).
unit_name(meters, m). unit_name(metr, m). unit_name(metra, m). unit_name(metre, m).
unit_name(metres, m). unit_name(metri, m). unit_name('metric ton', t). unit_name('metric tons', t).
unit_name(metro, m). unit_name(metros, m). unit_name(metrow, m). unit_name(metry, m).
unit_name(mg, mg). unit_name(mhz, 'MHz'). unit_name(mi, mi). unit_name(mib, 'MiB').
unit_name(microgram, 'µg'). unit_name(micrograma, 'µg'). unit_name(microgramas, 'µg').
unit_name(microgramme, 'µg'). unit_name(microgrammes, 'µg'). unit_name(microgrammi, 'µg').
unit_name(microgrammo, 'µg'). unit_name(microgramo, 'µg'). unit_name(microgramos, 'µg').
unit_name(micrograms, 'µg'). unit_name(micrometer, 'µm'). unit_name(micrometers, 'µm').
unit_name(micrometre, 'µm'). unit_name(micrometres, 'µm'). unit_name(micrometri, 'µm').
unit_name(micrometro, 'µm'). unit_name(micrometros, 'µm'). unit_name(micron, 'µm').
unit_name(microns, 'µm'). unit_name(mies, months). unit_name(miesiac, months).
unit_name(miesiaca, months). unit_name(miesiace, months). unit_name(miesiecy, months).
unit_name(miglia, mi). unit_name(miglio, mi). unit_name(mijl, mi). unit_name(mikrogram, 'µg').
unit_name(mikrograma, 'µg'). unit_name(mikrogramm, 'µg'). unit_name(mikrogramow, 'µg').
unit_name(mikrogramy, 'µg'). unit_name(mikrometer, 'µm'). unit_name(mikrometr, 'µm').
unit_name(mikrometra, 'µm'). unit_name(mikrometrow, 'µm'). unit_name(mikrometry, 'µm').
unit_name(mila, mi). unit_name(mile, mi). unit_name(miles, mi). unit_name(milha, mi).
unit_name(milhas, mi). unit_name(mili, mi). unit_name(miligram, mg). unit_name(miligrama, mg).
unit_name(miligramas, mg). unit_name(miligramo, mg). unit_name(miligramos, mg).
unit_name(miligramow, mg). unit_name(miligramy, mg). unit_name(mililitr, ml).
unit_name(mililitra, ml). unit_name(mililitro, ml). unit_name(mililitros, ml).
unit_name(mililitrow, ml). unit_name(mililitry, ml). unit_name(milimetr, mm).
unit_name(milimetra, mm). unit_name(milimetro, mm). unit_name(milimetros, mm).
unit_name(milimetrow, mm). unit_name(milimetry, mm). unit_name(milisegundo, ms).
unit_name(milisegundos, ms). unit_name(milisekund, ms). unit_name(milisekunda, ms).
unit_name(milisekundy, ms). unit_name(milissegundo, ms). unit_name(milissegundos, ms).
unit_name(milla, mi). unit_name(millas, mi). unit_name(milligram, mg). unit_name(milligramm, mg).
unit_name(milligramme, mg). unit_name(milligrammes, mg). unit_name(milligrammi, mg).
unit_name(milligrammo, mg). unit_name(milligrams, mg). unit_name(milliliter, ml).
unit_name(milliliters, ml). unit_name(millilitre, ml). unit_name(millilitres, ml).
unit_name(millilitri, ml). unit_name(millilitro, ml). unit_name(millimeter, mm).
unit_name(millimeters, mm). unit_name(millimetre, mm). unit_name(millimetres, mm).
unit_name(millimetri, mm). unit_name(millimetro, mm). unit_name(millisecond, ms).
unit_name(milliseconde, ms). unit_name(milliseconden, ms). unit_name(millisecondes, ms).
unit_name(millisecondi, ms). unit_name(millisecondo, ms). unit_name(milliseconds, ms).
unit_name(millisekund, ms). unit_name(millisekunde, ms). unit_name(millisekunden, ms).
unit_name(millisekunder, ms). unit_name(min, min). unit_name(mins, min). unit_name(minut, min).
unit_name(minuta, min). unit_name(minute, min). unit_name(minuten, min). unit_name(minuter, min).
unit_name(minutes, min). unit_name(minuti, min). unit_name(minuto, min). unit_name(minutos, min).
unit_name(minuty, min). unit_name(minuut, min). unit_name('mi²', 'mi²'). unit_name(ml, ml).
unit_name(mm, mm). unit_name(mnd, months). unit_name(mo, months). unit_name(mois, months).
unit_name(monat, months). unit_name(monate, months). unit_name(month, months).
unit_name(months, months). unit_name(mos, months). unit_name(ms, ms). unit_name(msk, tbsp).
unit_name(mth, months). unit_name(mths, months). unit_name(mw, 'MW'). unit_name(mwh, 'MWh').
unit_name('m²', 'm²'). unit_name('m³', 'm³'). unit_name('nautical mile', nmi).
unit_name('nautical miles', nmi). unit_name(nmi, nmi). unit_name(octet, 'B').
unit_name(octets, 'B'). unit_name(onca, oz). unit_name(oncas, oz). unit_name(onces, oz).
unit_name(oncia, oz). unit_name(onza, oz). unit_name(onzas, oz). unit_name(ora, h).
unit_name(ounce, oz). unit_name(ounces, oz). unit_name(oz, oz). unit_name(paardenkracht, hp).
unit_name(paardenkrachten, hp). unit_name(pb, 'PB'). unit_name(pct, '%').
unit_name('per cent', '%'). unit_name('per mille', '‰'). unit_name(percent, '%').
unit_name(percento, '%'). unit_name(permille, '‰'). unit_name(pes, ft). unit_name(petabajt, 'PB').
unit_name(petabajta, 'PB'). unit_name(petabajtow, 'PB'). unit_name(petabajty, 'PB').
unit_name(petabyte, 'PB'). unit_name(petabytes, 'PB'). unit_name(petaoctet, 'PB').
unit_name(petaoctets, 'PB'). unit_name(pferdestarke, hp). unit_name(pferdestarken, hp).
unit_name(pfund, lb). unit_name(pied, ft). unit_name(piede, ft). unit_name(piedi, ft).
unit_name(pieds, ft). unit_name(pint, pints). unit_name(pinta, pints). unit_name(pintas, pints).
unit_name(pinte, pints). unit_name(pintes, pints). unit_name(pints, pints). unit_name('pi²', 'ft²').
unit_name(pol, in). unit_name(polegada, in). unit_name(polegadas, in). unit_name(pollice, in).
unit_name(pollici, in). unit_name(pouce, in). unit_name(pouces, in). unit_name(pound, lb).
unit_name(pounds, lb). unit_name(procent, '%'). unit_name(promil, '‰'). unit_name(promila, '‰').
unit_name(promile, '‰'). unit_name(promili, '‰'). unit_name(promille, '‰'). unit_name(prozent, '%').
unit_name(pte, pints). unit_name(pulgada, in). unit_name(pulgadas, in). unit_name(pund, lb).
unit_name(qm, 'm²'). unit_name(qt, qt). unit_name(quadratfuss, 'ft²').
unit_name(quadratkilometer, 'km²'). unit_name(quadratmeile, 'mi²'). unit_name(quadratmeilen, 'mi²').
unit_name(quadratmeter, 'm²'). unit_name(quart, qt). unit_name(quarti, qt). unit_name(quarto, qt).
unit_name(quartos, qt). unit_name(quarts, qt). unit_name(quilocaloria, kcal).
unit_name(quilocalorias, kcal). unit_name(quilograma, kg). unit_name(quilogramas, kg).
unit_name(quilojoule, 'kJ'). unit_name(quilojoules, 'kJ'). unit_name(quilometro, km).
unit_name(quilometros, km). unit_name(quilowatt, 'kW'). unit_name(quilowatts, 'kW').
unit_name(rok, years). unit_name(roku, years). unit_name(s, s). unit_name(sec, s).
unit_name(second, s). unit_name(seconde, s). unit_name(seconden, s). unit_name(secondes, s).
unit_name(secondi, s). unit_name(secondo, s). unit_name(seconds, s). unit_name(secs, s).
unit_name(seemeile, nmi). unit_name(seemeilen, nmi). unit_name(segundo, s). unit_name(segundos, s).
unit_name(sek, s). unit_name(sekund, s). unit_name(sekunda, s). unit_name(sekunde, s).
unit_name(sekunden, s). unit_name(sekunder, s). unit_name(sekundy, s). unit_name(sem, weeks).
unit_name(semaine, weeks). unit_name(semaines, weeks). unit_name(semana, weeks).
unit_name(semanas, weeks). unit_name(sett, weeks). unit_name(settimana, weeks).
unit_name(settimane, weeks). unit_name('short ton', 'short tons').
unit_name('short tons', 'short tons'). unit_name('sq ft', 'ft²'). unit_name('sq mi', 'mi²').
unit_name(sqft, 'ft²'). unit_name(sqkm, 'km²'). unit_name(sqm, 'm²'). unit_name(sqmi, 'mi²').
unit_name('square feet', 'ft²'). unit_name('square foot', 'ft²').
unit_name('square kilometer', 'km²'). unit_name('square kilometers', 'km²').
unit_name('square kilometre', 'km²'). unit_name('square kilometres', 'km²').
unit_name('square meter', 'm²'). unit_name('square meters', 'm²'). unit_name('square metre', 'm²').
unit_name('square metres', 'm²'). unit_name('square mile', 'mi²'). unit_name('square miles', 'mi²').
unit_name(st, st). unit_name(std, h). unit_name(stone, st). unit_name(stones, st).
unit_name(stopa, ft). unit_name(stopy, ft). unit_name(stunde, h). unit_name(stunden, h).
unit_name(t, t). unit_name(tablespoon, tbsp). unit_name(tablespoons, tbsp). unit_name(tage, days).
unit_name(tasse, cups). unit_name(tassen, cups). unit_name(tasses, cups). unit_name(taza, cups).
unit_name(tazas, cups). unit_name(tazza, cups). unit_name(tazze, cups). unit_name(tb, 'TB').
unit_name(tbs, tbsp). unit_name(tbsp, tbsp). unit_name(tbsps, tbsp). unit_name(teaspoon, tsp).
unit_name(teaspoons, tsp). unit_name(teeloffel, tsp). unit_name(terabajt, 'TB').
unit_name(terabajta, 'TB'). unit_name(terabajtow, 'TB'). unit_name(terabajty, 'TB').
unit_name(terabyte, 'TB'). unit_name(terabytes, 'TB'). unit_name(teraoctet, 'TB').
unit_name(teraoctets, 'TB'). unit_name(tesked, tsp). unit_name(teskedar, tsp).
unit_name(theelepel, tsp). unit_name(theelepels, tsp). unit_name(tib, 'TiB'). unit_name(tim, h).
unit_name(timmar, h). unit_name(timme, h). unit_name(tona, t). unit_name(tonelada, t).
unit_name(toneladas, t). unit_name(tonne, t). unit_name(tonnen, t). unit_name(tonnes, t).
unit_name(tony, t). unit_name(tsk, tsp). unit_name(tsp, tsp). unit_name(tsps, tsp).
unit_name(tum, in). unit_name(twh, 'TWh'). unit_name(tydz, weeks). unit_name(tydzien, weeks).
unit_name(tyg, weeks). unit_name(tygodni, weeks). unit_name(tygodnia, weeks).
unit_name(tygodnie, weeks). unit_name(tza, cups). unit_name(uncja, oz). unit_name(uncje, oz).
unit_name(uncji, oz). unit_name(uns, oz). unit_name(unze, oz). unit_name(unzen, oz).
unit_name('us c', cups). unit_name('us cup', cups). unit_name('us cups', cups).
unit_name('us fl oz', 'fl oz'). unit_name('us fluid ounce', 'fl oz').
unit_name('us fluid ounces', 'fl oz'). unit_name('us gal', gal). unit_name('us gallon', gal).
unit_name('us gallons', gal). unit_name('us pint', pints). unit_name('us pints', pints).
unit_name('us pt', pints). unit_name('us qt', qt). unit_name('us quart', qt).
unit_name('us quarts', qt). unit_name(uur, h). unit_name(vatio, 'W'). unit_name(vatios, 'W').
unit_name(vecka, weeks). unit_name(veckor, weeks). unit_name(voet, ft). unit_name(w, 'W').
unit_name(wat, 'W'). unit_name(wata, 'W'). unit_name(watow, 'W'). unit_name(watt, 'W').
unit_name(watts, 'W'). unit_name(waty, 'W'). unit_name(week, weeks). unit_name(weeks, weeks).
unit_name(weken, weeks). unit_name(wh, 'Wh'). unit_name(wk, weeks). unit_name(wkn, weeks).
unit_name(wks, weeks). unit_name(woche, weeks). unit_name(wochen, weeks). unit_name(xic, cups).
unit_name(xicara, cups). unit_name(xicaras, cups). unit_name(y, years). unit_name(yard, yd).
unit_name(yarda, yd). unit_name(yardas, yd). unit_name(yards, yd). unit_name(yd, yd).
unit_name(yds, yd). unit_name(year, years). unit_name(years, years). unit_name(yr, years).
unit_name(yrs, years). unit_name(zeemijl, nmi). unit_name(zeemijlen, nmi).
unit_name(zentiliter, cl). unit_name(zentimeter, cm). unit_name(zoll, in).
unit_name('łyzeczek', tsp). unit_name('łyzeczka', tsp). unit_name('łyzeczki', tsp).
unit_name('μg', 'µg'). unit_name('μm', 'µm'). unit_name('акр', acres). unit_name('акра', acres).
unit_name('акров', acres). unit_name('б', 'B'). unit_name('баит', 'B'). unit_name('баита', 'B').
unit_name('барр', bbl). unit_name('баррелеи', bbl). unit_name('баррель', bbl).
unit_name('барреля', bbl). unit_name('бит', bits). unit_name('бита', bits). unit_name('ватт', 'W').
unit_name('ватта', 'W'). unit_name('вт', 'W'). unit_name('га', ha). unit_name('гб', 'GB').
unit_name('гвт', 'GW'). unit_name('ггц', 'GHz'). unit_name('гектар', ha). unit_name('гектара', ha).
unit_name('гектаров', ha). unit_name('гектолитр', hl). unit_name('гектолитра', hl).
unit_name('гектолитров', hl). unit_name('герц', 'Hz'). unit_name('герца', 'Hz').
unit_name('гигабаит', 'GB'). unit_name('гигабаита', 'GB'). unit_name('гигабит', 'Gbit').
unit_name('гигабита', 'Gbit'). unit_name('гигаватт', 'GW'). unit_name('гигаватта', 'GW').
unit_name('гигагерц', 'GHz'). unit_name('гигагерца', 'GHz'). unit_name('гл', hl).
unit_name('год', years). unit_name('года', years). unit_name('грамм', g). unit_name('грамма', g).
unit_name('гц', 'Hz'). unit_name('день', days). unit_name('децилитр', dl).
unit_name('децилитра', dl). unit_name('децилитров', dl). unit_name('дециметр', dm).
unit_name('дециметра', dm). unit_name('дециметров', dm). unit_name('дл', dl). unit_name('дм', dm).
unit_name('дн', days). unit_name('днеи', days). unit_name('дня', days). unit_name('дюим', in).
unit_name('дюима', in). unit_name('дюимов', in). unit_name('кб', 'kB'). unit_name('квт', 'kW').
unit_name('кг', kg). unit_name('кгц', 'kHz'). unit_name('кдж', 'kJ'). unit_name('килобаит', 'kB').
unit_name('килобаита', 'kB'). unit_name('килобит', kbit). unit_name('килобита', kbit).
unit_name('киловатт', 'kW'). unit_name('киловатта', 'kW'). unit_name('килогерц', 'kHz').
unit_name('килогерца', 'kHz'). unit_name('килограмм', kg). unit_name('килограмма', kg).
unit_name('килоджоулеи', 'kJ'). unit_name('килоджоуль', 'kJ'). unit_name('килоджоуля', 'kJ').
unit_name('килокалории', kcal). unit_name('килокалория', kcal). unit_name('километр', km).
unit_name('километра', km). unit_name('километров', km). unit_name('ккал', kcal).
unit_name('км', km). unit_name('км²', 'km²'). unit_name('лет', years). unit_name('литр', l).
unit_name('литра', l). unit_name('литров', l). unit_name('м', m). unit_name('мб', 'MB').
unit_name('мвт', 'MW'). unit_name('мг', mg). unit_name('мгц', 'MHz'). unit_name('мегабаит', 'MB').
unit_name('мегабаита', 'MB'). unit_name('мегабит', 'Mbit'). unit_name('мегабита', 'Mbit').
unit_name('мегаватт', 'MW'). unit_name('мегаватта', 'MW'). unit_name('мегагерц', 'MHz').
unit_name('мегагерца', 'MHz'). unit_name('мес', months). unit_name('месяц', months).
unit_name('месяца', months). unit_name('месяцев', months). unit_name('метр', m).
unit_name('метра', m). unit_name('метров', m). unit_name('ми', mi). unit_name('ми²', 'mi²').
unit_name('микрограмм', 'µg'). unit_name('микрограмма', 'µg'). unit_name('микрометр', 'µm').
unit_name('микрометра', 'µm'). unit_name('микрометров', 'µm'). unit_name('мили', mi).
unit_name('миллиграмм', mg). unit_name('миллиграмма', mg). unit_name('миллилитр', ml).
unit_name('миллилитра', ml). unit_name('миллилитров', ml). unit_name('миллиметр', mm).
unit_name('миллиметра', mm). unit_name('миллиметров', mm). unit_name('миллисекунд', ms).
unit_name('миллисекунда', ms). unit_name('миллисекунды', ms). unit_name('миль', mi).
unit_name('миля', mi). unit_name('мин', min). unit_name('минут', min). unit_name('минута', min).
unit_name('минуты', min). unit_name('мкг', 'µg'). unit_name('мкм', 'µm'). unit_name('мл', ml).
unit_name('мм', mm). unit_name('мс', ms). unit_name('нед', weeks). unit_name('недели', weeks).
unit_name('недель', weeks). unit_name('неделя', weeks). unit_name('пб', 'PB').
unit_name('петабаит', 'PB'). unit_name('петабаита', 'PB'). unit_name('промилле', '‰').
unit_name('процент', '%'). unit_name('процента', '%'). unit_name('процентов', '%').
unit_name('с', s). unit_name('сантилитр', cl). unit_name('сантилитра', cl).
unit_name('сантилитров', cl). unit_name('сантиметр', cm). unit_name('сантиметра', cm).
unit_name('сантиметров', cm). unit_name('секунд', s). unit_name('секунда', s).
unit_name('секунды', s). unit_name('сл', cl). unit_name('см', cm). unit_name('стоун', st).
unit_name('стоуна', st). unit_name('стоунов', st). unit_name('т', t). unit_name('тб', 'TB').
unit_name('терабаит', 'TB'). unit_name('терабаита', 'TB'). unit_name('тонн', t).
unit_name('тонна', t). unit_name('тонны', t). unit_name('унц', oz). unit_name('унции', oz).
unit_name('унция', oz). unit_name('фнт', lb). unit_name('фт', ft). unit_name('фт²', 'ft²').
unit_name('фунт', lb). unit_name('фунта', lb). unit_name('фунтов', lb). unit_name('фут', ft).
unit_name('фута', ft). unit_name('футов', ft). unit_name('ч', h). unit_name('час', h).
unit_name('часа', h). unit_name('часов', h). unit_name('ярд', yd). unit_name('ярда', yd).
unit_name('ярдов', yd). unit_name('‰', '‰'). unit_name('′', ft).
