:- module(htmlqs_calendar_table, [month/3, weekday/1]).
:- encoding(utf8).

/** <module> Months and weekdays

Names are in lower case, without accents or full stops.
Written by scripts/value_tables.py from CLDR. Change that script, and not this file.
*/

%!  month(?Name, ?Number, ?Form) is nondet.
%
%   Form is `short` for a foreign abbreviation, which may be another word. Number is
%   Usual-Croatian for a name that is another month in Croatian.

month(abr, 4, short). month(abril, 4, whole). month(ag, 8, short). month(ago, 8, short).
month(agost, 8, whole). month(agosto, 8, whole). month(agu, 8, short). month(agustos, 8, whole).
month(agustus, 8, whole). month(aout, 8, whole). month(apr, 4, whole). month(april, 4, whole).
month(aprila, 4, whole). month(aprile, 4, whole). month(aprilie, 4, whole).
month(aprilis, 4, whole). month(ara, 12, short). month('aralık', 12, whole). month(aug, 8, whole).
month(august, 8, whole). month(augusta, 8, whole). month(augusti, 8, whole).
month(augustus, 8, whole). month(augusztus, 8, whole). month(avr, 4, short). month(avril, 4, whole).
month(bre, 3, short). month(brezen, 3, whole). month(brezna, 3, whole). month(cerven, 6, whole).
month(cervence, 7, whole). month(cervenec, 7, whole). month(cervna, 6, whole). month(cvc, 7, short).
month(cvn, 6, short). month(cze, 6, short). month(czerwca, 6, whole). month(czerwiec, 6, whole).
month(dec, 12, whole). month(december, 12, whole). month(decembra, 12, whole).
month(decembre, 12, whole). month(decembrie, 12, whole). month(des, 12, short).
month(desember, 12, whole). month(desembre, 12, whole). month(dez, 12, short).
month(dezember, 12, whole). month(dezembro, 12, whole). month(dic, 12, short).
month(dicembre, 12, whole). month(diciembre, 12, whole). month(dub, 4, short).
month(duben, 4, whole). month(dubna, 4, whole). month(eki, 10, short). month(ekim, 10, whole).
month(elo, 8, short). month(elokuu, 8, whole). month(elokuuta, 8, whole). month(ene, 1, short).
month(enero, 1, whole). month(eyl, 9, short). month(eylul, 9, whole). month(feb, 2, whole).
month(febbraio, 2, whole). month(febr, 2, short). month(febrer, 2, whole). month(febrero, 2, whole).
month(februar, 2, whole). month(februara, 2, whole). month(februari, 2, whole).
month(februarie, 2, whole). month(february, 2, whole). month(fev, 2, short).
month(fevereiro, 2, whole). month(fevr, 2, short). month(fevrier, 2, whole). month(gen, 1, short).
month(gener, 1, whole). month(gennaio, 1, whole). month(giu, 6, short). month(giugno, 6, whole).
month(gru, 12, short). month(grudnia, 12, whole). month(grudzien, 12, whole). month(haz, 6, short).
month(haziran, 6, whole). month(heina, 7, short). month(heinakuu, 7, whole).
month(heinakuuta, 7, whole). month(helmi, 2, short). month(helmikuu, 2, whole).
month(helmikuuta, 2, whole). month(huhti, 4, short). month(huhtikuu, 4, whole).
month(huhtikuuta, 4, whole). month(ian, 1, short). month(ianuarie, 1, whole). month(iul, 7, short).
month(iulie, 7, whole). month(iun, 6, short). month(iunie, 6, whole). month(jan, 1, whole).
month(janeiro, 1, whole). month(janner, 1, whole). month(januar, 1, whole).
month(januara, 1, whole). month(januari, 1, whole). month(january, 1, whole). month(janv, 1, short).
month(janvier, 1, whole). month(joulu, 12, short). month(joulukuu, 12, whole).
month(joulukuuta, 12, whole). month(juil, 7, short). month(juillet, 7, whole).
month(juin, 6, whole). month(jul, 7, whole). month(jula, 7, whole). month(julho, 7, whole).
month(juli, 7, whole). month(julio, 7, whole). month(juliol, 7, whole). month(julius, 7, whole).
month(july, 7, whole). month(jun, 6, whole). month(juna, 6, whole). month(june, 6, whole).
month(junho, 6, whole). month(juni, 6, whole). month(junio, 6, whole). month(junius, 6, whole).
month(juny, 6, whole). month(kas, 11, short). month('kasım', 11, whole). month(kesa, 6, short).
month(kesakuu, 6, whole). month(kesakuuta, 6, whole). month(kol, 8, short).
month(kolovoz, 8, whole). month(kolovoza, 8, whole). month(kve, 5, short). month(kveten, 5, whole).
month(kvetna, 5, whole). month(kwi, 4, short). month(kwiecien, 4, whole). month(kwietnia, 4, whole).
month(led, 1, short). month(leden, 1, whole). month(ledna, 1, whole). month(lip, 7-6, short).
month(lipanj, 6, whole). month(lipca, 7, whole). month(lipiec, 7, whole). month(lipnja, 6, whole).
month(lis, 11-10, short). month(listopad, 11-10, whole). month(listopada, 11-10, whole).
month(listopadu, 11, whole). month(loka, 10, short). month(lokakuu, 10, whole).
month(lokakuuta, 10, whole). month(lug, 7, short). month(luglio, 7, whole). month(lut, 2, short).
month(lutego, 2, whole). month(luty, 2, whole). month(maalis, 3, short). month(maaliskuu, 3, whole).
month(maaliskuuta, 3, whole). month(maart, 3, whole). month(mag, 5, short). month(maggio, 5, whole).
month(mai, 5, whole). month(maig, 5, whole). month(maio, 5, whole). month(maj, 5, whole).
month(maja, 5, whole). month(majus, 5, whole). month(mar, 3, whole). month(marc, 3, whole).
month(marca, 3, whole). month(march, 3, whole). month(marcius, 3, whole). month(marco, 3, whole).
month(marec, 3, whole). month(maret, 3, whole). month(marras, 11, short).
month(marraskuu, 11, whole). month(marraskuuta, 11, whole). month(mars, 3, whole).
month(mart, 3, whole). month(martie, 3, whole). month(marts, 3, whole). month(marz, 3, whole).
month(marzec, 3, whole). month(marzo, 3, whole). month(may, 5, whole). month(mayo, 5, whole).
month('mayıs', 5, whole). month(mei, 5, whole). month(mrt, 3, short). month(nis, 4, short).
month(nisan, 4, whole). month(noiembrie, 11, whole). month(nov, 11, whole).
month(november, 11, whole). month(novembra, 11, whole). month(novembre, 11, whole).
month(novembro, 11, whole). month(noviembre, 11, whole). month(oca, 1, short).
month(ocak, 1, whole). month(oct, 10, whole). month(october, 10, whole). month(octobre, 10, whole).
month(octombrie, 10, whole). month(octubre, 10, whole). month(okt, 10, short).
month(oktober, 10, whole). month(oktobra, 10, whole). month(ott, 10, short).
month(ottobre, 10, whole). month(out, 10, short). month(outubro, 10, whole). month(ozu, 3, short).
month(ozujak, 3, whole). month(ozujka, 3, whole). month(paz, 10, short).
month(pazdziernik, 10, whole). month(pazdziernika, 10, whole). month(pro, 12, short).
month(prosinac, 12, whole). month(prosinca, 12, whole). month(prosince, 12, whole).
month(prosinec, 12, whole). month(rij, 10, short). month(rijen, 10, whole). month(rijna, 10, whole).
month(ruj, 9, short). month(rujan, 9, whole). month(rujna, 9, whole). month(sep, 9, whole).
month(sept, 9, whole). month(september, 9, whole). month(septembra, 9, whole).
month(septembre, 9, whole). month(septembrie, 9, whole). month(septiembre, 9, whole).
month(set, 9, short). month(setembre, 9, whole). month(setembro, 9, whole).
month(settembre, 9, whole). month(sie, 8, short). month(sierpien, 8, whole).
month(sierpnia, 8, whole). month(sij, 1, short). month(sijecanj, 1, whole).
month(sijecnja, 1, whole). month(srp, 8-7, short). month(srpanj, 7, whole). month(srpen, 8, whole).
month(srpna, 8, whole). month(srpnja, 7, whole). month(stu, 11, short). month(studeni, 11, whole).
month(studenoga, 11, whole). month(sty, 1, short). month(styczen, 1, whole).
month(stycznia, 1, whole). month(sub, 2, short). month(subat, 2, whole). month(svi, 5, short).
month(svibanj, 5, whole). month(svibnja, 5, whole). month(syys, 9, short). month(syyskuu, 9, whole).
month(syyskuuta, 9, whole). month(szept, 9, short). month(szeptember, 9, whole).
month(tammi, 1, short). month(tammikuu, 1, whole). month(tammikuuta, 1, whole).
month(tem, 7, short). month(temmuz, 7, whole). month(touko, 5, short). month(toukokuu, 5, whole).
month(toukokuuta, 5, whole). month(tra, 4, short). month(travanj, 4, whole).
month(travnja, 4, whole). month(uno, 2, short). month(unor, 2, whole). month(unora, 2, whole).
month(velj, 2, short). month(veljaca, 2, whole). month(veljace, 2, whole). month(wrz, 9, short).
month(wrzesien, 9, whole). month(wrzesnia, 9, whole). month(zar, 9, short). month(zari, 9, whole).
month('απρ', 4, short). month('απριλιοσ', 4, whole). month('απριλιου', 4, whole).
month('αυγ', 8, short). month('αυγουστοσ', 8, whole). month('αυγουστου', 8, whole).
month('δεκ', 12, short). month('δεκεμβριοσ', 12, whole). month('δεκεμβριου', 12, whole).
month('ιαν', 1, short). month('ιανουαριοσ', 1, whole). month('ιανουαριου', 1, whole).
month('ιουλ', 7, short). month('ιουλιοσ', 7, whole). month('ιουλιου', 7, whole).
month('ιουν', 6, short). month('ιουνιοσ', 6, whole). month('ιουνιου', 6, whole).
month('μαι', 5, short). month('μαιοσ', 5, whole). month('μαιου', 5, whole). month('μαρ', 3, short).
month('μαρτιοσ', 3, whole). month('μαρτιου', 3, whole). month('νοε', 11, short).
month('νοεμβριοσ', 11, whole). month('νοεμβριου', 11, whole). month('οκτ', 10, short).
month('οκτωβριοσ', 10, whole). month('οκτωβριου', 10, whole). month('σεπ', 9, short).
month('σεπτεμβριοσ', 9, whole). month('σεπτεμβριου', 9, whole). month('φεβ', 2, short).
month('φεβρουαριοσ', 2, whole). month('φεβρουαριου', 2, whole). month('авг', 8, short).
month('август', 8, whole). month('августа', 8, whole). month('апр', 4, short).
month('апрель', 4, whole). month('апреля', 4, whole). month('април', 4, whole).
month('бер', 3, short). month('березень', 3, whole). month('березня', 3, whole).
month('вер', 9, short). month('вересень', 9, whole). month('вересня', 9, whole).
month('груд', 12, short). month('грудень', 12, whole). month('грудня', 12, whole).
month('дек', 12, short). month('декабрь', 12, whole). month('декабря', 12, whole).
month('декември', 12, whole). month('жовт', 10, short). month('жовтень', 10, whole).
month('жовтня', 10, whole). month('июл', 7, short). month('июль', 7, whole).
month('июля', 7, whole). month('июн', 6, short). month('июнь', 6, whole). month('июня', 6, whole).
month('квіт', 4, short). month('квітень', 4, whole). month('квітня', 4, whole).
month('лип', 7, short). month('липень', 7, whole). month('липня', 7, whole).
month('лист', 11, short). month('листопад', 11, whole). month('листопада', 11, whole).
month('лют', 2, short). month('лютии', 2, whole). month('лютого', 2, whole). month('маи', 5, whole).
month('мар', 3, short). month('март', 3, whole). month('марта', 3, whole). month('мая', 5, whole).
month('ное', 11, short). month('ноември', 11, whole). month('нояб', 11, short).
month('ноябрь', 11, whole). month('ноября', 11, whole). month('окт', 10, short).
month('октомври', 10, whole). month('октябрь', 10, whole). month('октября', 10, whole).
month('сент', 9, short). month('сентябрь', 9, whole). month('сентября', 9, whole).
month('сеп', 9, short). month('септември', 9, whole). month('серп', 8, short).
month('серпень', 8, whole). month('серпня', 8, whole). month('січ', 1, short).
month('січень', 1, whole). month('січня', 1, whole). month('трав', 5, short).
month('травень', 5, whole). month('травня', 5, whole). month('фев', 2, short).
month('февр', 2, short). month('февраль', 2, whole). month('февраля', 2, whole).
month('февруари', 2, whole). month('черв', 6, short). month('червень', 6, whole).
month('червня', 6, whole). month('юли', 7, whole). month('юни', 6, whole). month('янв', 1, short).
month('январь', 1, whole). month('января', 1, whole). month('яну', 1, short).
month('януари', 1, whole).

%!  weekday(?Name) is nondet.

weekday(carsamba). weekday(cetvrtak). weekday(csutortok). weekday(ctvrtek). weekday(cuma).
weekday(cumartesi). weekday(czwartek). weekday(di). weekday(dienstag). weekday(dijous).
weekday(dilluns). weekday(dim). weekday(dimanche). weekday(dimarts). weekday(dimecres).
weekday(dinsdag). weekday(dissabte). weekday(diumenge). weekday(divendres). weekday(do).
weekday(dom). weekday(domenica). weekday(domingo). weekday(donderdag). weekday(donnerstag).
weekday(duminica). weekday(fr). weekday(fredag). weekday(freitag). weekday(fri). weekday(friday).
weekday(gio). weekday(giovedi). weekday(hetfo). weekday(jeu). weekday(jeudi). weekday(joi).
weekday(jue). weekday(jueves). weekday(jumat). weekday(kamis). weekday(kedd). weekday(keskiviikko).
weekday(keskiviikkona). weekday(lauantai). weekday(lauantaina). weekday(lordag). weekday(lun).
weekday(lundi). weekday(lunedi). weekday(lunes). weekday(luni). weekday('lørdag'). weekday(ma).
weekday(maanantai). weekday(maanantaina). weekday(maandag). weekday(mandag). weekday(mar).
weekday(mardi). weekday(martedi). weekday(martes). weekday(marti). weekday(mer). weekday(mercoledi).
weekday(mercredi). weekday(mi). weekday(mie). weekday(miercoles). weekday(miercuri).
weekday(minggu). weekday(mittwoch). weekday(mo). weekday(mon). weekday(monday). weekday(montag).
weekday(nedela). weekday(nedele). weekday(nedjelja). weekday(niedziela). weekday(onsdag).
weekday(patek). weekday(pazar). weekday(pazartesi). weekday(pentek). weekday(perjantai).
weekday(perjantaina). weekday(persembe). weekday(petak). weekday(piatek). weekday(piatok).
weekday(pondeli). weekday(pondelok). weekday(ponedjeljak). weekday('poniedziałek'). weekday(qua).
weekday(qui). weekday(rabu). weekday(sa). weekday(sab). weekday(sabado). weekday(sabato).
weekday(sabtu). weekday('salı'). weekday(sam). weekday(sambata). weekday(samedi). weekday(samstag).
weekday(sat). weekday(saturday). weekday(seg). weekday(selasa). weekday(senin). weekday(sex).
weekday(so). weekday(sobota). weekday(sondag). weekday(sonntag). weekday(srijeda). weekday(sroda).
weekday(streda). weekday(stvrtok). weekday(subota). weekday(sun). weekday(sunday).
weekday(sunnuntai). weekday(sunnuntaina). weekday(szerda). weekday(szombat). weekday('søndag').
weekday(ter). weekday(thu). weekday(thur). weekday(thurs). weekday(thursday). weekday(tiistai).
weekday(tiistaina). weekday(tirsdag). weekday(tisdag). weekday(torsdag). weekday(torstai).
weekday(torstaina). weekday(tue). weekday(tues). weekday(tuesday). weekday(utery). weekday(utorak).
weekday(utorok). weekday(vasarnap). weekday(ven). weekday(vendredi). weekday(venerdi). weekday(vie).
weekday(viernes). weekday(vineri). weekday(vr). weekday(vrijdag). weekday(wed). weekday(wednesday).
weekday(wo). weekday(woensdag). weekday(wtorek). weekday(za). weekday(zaterdag). weekday(zo).
weekday(zondag). weekday('δευτερα'). weekday('κυριακη'). weekday('παρασκευη'). weekday('πεμπτη').
weekday('σαββατο'). weekday('τεταρτη'). weekday('τριτη'). weekday('воскресенье').
weekday('вторник'). weekday('вівторок'). weekday('неделя'). weekday('неділя'). weekday('пʼятниця').
weekday('петък'). weekday('понеделник'). weekday('понедельник'). weekday('понеділок').
weekday('пятница'). weekday('середа'). weekday('среда'). weekday('сряда'). weekday('суббота').
weekday('субота'). weekday('събота'). weekday('четвер'). weekday('четверг'). weekday('четвъртък').
